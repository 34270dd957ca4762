#include <algorithm>

#include "rules/rule.h"

namespace preroll::rules {
namespace {

/// Whether a label or an annotation has the version of the chart or of its application.
bool holdsVersion(const Node& label, const Object& object, const Release& release) {
  const std::string_view value = label.text();
  // `v1` may be a track that never changes.
  if (!contains(value, ".")) return false;
  const std::string key = lowercase(label.key());
  if (!key.ends_with("chart") && !key.ends_with("version")) return false;
  if (value == release.appVersion || value == release.chartVersion) return true;
  if (!release.chartVersion.empty() && value.ends_with('-' + release.chartVersion)) return true;
  // A subchart has versions of its own. One that a chart has frozen differs from the object's own label.
  return isAmong(key, {"helm.sh/chart", "chart", "app.kubernetes.io/version"}) &&
         object["metadata"]["labels"][label.key()].string() == value;
}

/// Whether an upgrade meets the Job that the last one made. A name with a number in it is taken to be new each time.
bool isKeptJob(const Workload& workload, const Release& release, const Delivery* delivery) {
  const Object& object = *workload.object;
  if (!object.is("batch", "Job") || workload.spec()["ttlSecondsAfterFinished"] || release.mayTellUpgrade) return false;
  if (object.annotation(syncOptionsKey) || (delivery != nullptr && delivery->forces)) return false;
  std::string name(object.name);
  replaceAll(name, release.name, "");
  return !name.empty() && std::ranges::none_of(name, isDigit);
}

}  // namespace

void versionInImmutableField(const Workload& workload, const Context& context, Warnings& warnings) {
  const Release* release = context.view.release();
  if (release == nullptr || workload.entry->handling.isHook) return;
  const auto reports = [&](const Field& labels, std::string_view holder) {
    for (const Node& label : labels.members()) {
      if (!holdsVersion(label, *workload.object, *release)) continue;
      warnings.report(
          RuleId::versionInImmutableField, label,
          fmt::format("{} has a version, and {} cannot change: the chart installs, but the server refuses "
                      "the upgrade to any other version",
                      quote(label.key()), holder),
          !workload.kind
              ? "make the Job a hook, or put the version in its name"
              : fmt::format(
                    "leave versions out of {}; where the chart runs already, write in the value that it has there",
                    holder));
      return true;
    }
    return false;
  };
  if (isKeptJob(workload, *release, context.view.delivery())) reports(workload.labels(), "a Job's pod template");
  if (!workload.kind || reports(workload.spec()["selector"]["matchLabels"], "the selector")) return;
  for (const Field claim : workload.spec()["volumeClaimTemplates"].items()) {
    for (const std::string_view key : {"labels", "annotations"}) {
      if (reports(claim["metadata"][key], "a claim template")) return;
    }
  }
}

}  // namespace preroll::rules
