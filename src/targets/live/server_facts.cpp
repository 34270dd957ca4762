#include "targets/live/server_facts.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/format.h"
#include "support/text.h"
#include "targets/tree.h"

namespace preroll::targets {

std::string reportedVersion(const Kubectl& kubectl) {
  const Manifest answer = parseDocuments(clusterFileName, kubectl.attempt({"version", "--output=json"}).out);
  return std::string(firstDocument(answer)["serverVersion"]["gitVersion"].string());
}

api::Version coveredVersion(const std::string& reported, Diagnostics& notes) {
  api::Version version;
  // Providers add their own endings: v1.34.3-eks-1.
  const bool isKnown = RE2::PartialMatch(reported, R"(^v1\.(\d{1,3})\.(\d{1,3}))", &version.minor, &version.patch);
  const int covered = std::clamp(version.minor, api::Version::oldestMinor, api::Version::newestMinor);
  if (isKnown && covered == version.minor) return version;
  version = {.minor = covered};
  notes.push_back(diagnose(RuleId::unknownOldSide, {.file = clusterFileName},
                           fmt::format("{}, so it is taken for {}",
                                       isKnown ? "the server's version " + reported + " is not covered"
                                               : "the server did not give its version",
                                       version.text()),
                           "choose another with --kubernetes-version"));
  return version;
}

std::vector<std::string> servedApis(const Kubectl& kubectl) {
  // Both print what they could learn even if one group does not answer.
  std::vector<std::string> apis;
  const Completed versions = kubectl.attempt({"api-versions"});
  static const RE2 apiVersion(R"((?:[a-z0-9.-]+/)?v\d\w*)");
  for (const std::string_view line : split(versions.out, '\n')) {
    if (RE2::FullMatch(std::string(line), apiVersion)) apis.emplace_back(line);
  }
  const Completed resources = kubectl.attempt({"api-resources", "--no-headers"});
  static const RE2 row(R"(.* (\S+) +(?:true|false) +([A-Z]\w*) *)");
  for (const std::string_view line : split(resources.out, '\n')) {
    if (std::string version, kind; RE2::FullMatch(std::string(line), row, &version, &kind))
      apis.push_back(fmt::format("{}/{}", version, kind));
  }
  return apis;
}

}  // namespace preroll::targets
