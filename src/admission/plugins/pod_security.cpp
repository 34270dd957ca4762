#include "admission/plugins/pod_security.h"

#include "admission/plugins/pod_security_checks.h"
#include "formats/patterns.h"
#include "manifest/variables.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"

namespace preroll::admission {
namespace {

bool isPinnedVersion(std::string_view text) { return formats::fitsWhole(text, R"(v1\.(0|[1-9]\d{0,8}))"); }

}  // namespace

PodSecurity PodSecurity::of(const Field& labels, std::string_view mode, PodSecurityLevel assumed,
                            const api::Server& server) {
  const std::string key = fmt::format("{}{}", podSecurityPrefix, mode);
  const std::string_view level = labels[key].string();
  if (level.empty()) return {assumed, server.version.minor, "latest", true};
  // The server stores no Namespace with any other level, so this one has a variable.
  PodSecurity standard{podSecurityLevelNamed(level).value_or(PodSecurityLevel::privileged), server.version.minor};
  const std::string versionKey = key + "-version";
  if (const std::string_view version = labels[versionKey].string(); isPinnedVersion(version)) {
    standard.version = version;
    standard.minor = static_cast<int>(*parseInteger(version.substr(3)));
    // A server knows no later standard than its own. The newest that is covered also stands for those after it.
    if (!server.atLeast(api::Version::newestMinor)) standard.minor = std::min(standard.minor, server.version.minor);
  }
  return standard;
}

std::optional<Objection> checkPodSecurity(const Object& pod, const PodSecurity& standard) {
  if (standard.level == PodSecurityLevel::privileged) return std::nullopt;
  const std::vector<Violation> violations = violationsOf(pod, standard.level, standard.minor);
  if (violations.empty()) return std::nullopt;
  std::vector<std::string> parts;
  parts.reserve(violations.size());
  for (const Violation& violation : violations)
    parts.push_back(fmt::format("{} ({})", violation.reason, violation.detail));
  return Objection{
      RuleId::violatesPodSecurity, violations.front().field,
      fmt::format("violates PodSecurity \"{}:{}\": {}", podSecurityLevels[static_cast<std::size_t>(standard.level)],
                  standard.version, cutShort(joined(parts, ", "), limits::messageBytes)),
      standard.isAssumed ? "set what it names; the level is the one that --pod-security assumes"
                         : "set what it names, or lower the level in the namespace's labels"};
}

void checkPodSecurityLabels(const Request& request, Answer& answer) {
  for (const Field label : request.object["metadata"]["labels"].members()) {
    if (!label.key().starts_with(podSecurityPrefix) || label.type() != Type::string || hasPlaceholder(label.string()))
      continue;
    const std::string_view name = label.key().substr(podSecurityPrefix.size());
    const bool isLevel = isAmong(name, {"enforce", "warn", "audit"});
    const bool isVersion = isAmong(name, {"enforce-version", "warn-version", "audit-version"});
    if (isLevel ? podSecurityLevelNamed(label.string()).has_value()
                : !isVersion || label.string() == "latest" || isPinnedVersion(label.string()))
      continue;
    if (request.old != nullptr && (*request.old)["metadata"]["labels"][label.key()].string("-") == label.string())
      continue;
    answer.objections.push_back(
        {RuleId::invalidLabel, label,
         fmt::format("{} is no {} of Pod Security", quote(label.string()), isLevel ? "level" : "version"),
         isLevel ? "use privileged, baseline or restricted" : "write latest, or a version such as v1.34"});
  }
}

}  // namespace preroll::admission
