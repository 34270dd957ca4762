// Updates to a Pod or a Job.

#include <algorithm>
#include <set>

#include "validate/update/update.h"

namespace preroll::validate {
namespace {

constexpr std::string_view replacePod = "delete the Pod and apply it again, or let a Deployment manage it";
constexpr std::string_view replaceJob = "give the Job a new name, or delete it before applying";

bool startsWithAny(std::string_view path, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return path.starts_with(prefix); });
}

/// Whether a path below a pod spec is at or in that field of a container.
bool isContainerField(std::string_view path, std::string_view field) {
  if (!startsWithAny(path, {"containers[", "initContainers["})) return false;
  path.remove_prefix(std::min(path.find(']') + 2, path.size()));
  return path.substr(0, path.find_first_of(".[")) == field;
}

using Keys = std::set<std::string>;

Keys keysOf(const Field& list, std::string_view fields) {
  Keys keys;
  for (const Field item : list.items()) keys.insert(api::itemKey(item, fields));
  return keys;
}

/// With those that admission adds, on a create and on an update, to a pod that does not cover their taints itself.
Keys tolerationsOf(const Field& pod) {
  Keys keys = keysOf(pod["tolerations"], "key,operator,value,effect");
  for (const std::string_view taint : {"node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"}) {
    const auto covers = [&](const Field toleration) {
      const std::string_view key = toleration["key"].string();
      const std::string_view effect = toleration["effect"].string();
      return (key.empty() || key == taint) && (effect.empty() || effect == "NoExecute");
    };
    if (std::ranges::none_of(pod["tolerations"].items(), covers))
      keys.insert(std::string(taint) + "/Exists//NoExecute");
  }
  return keys;
}

bool mayChangeInPod(const api::Difference& change, const Update& update) {
  const std::string_view path = std::string_view(change.path.text()).substr(std::string_view("spec.").size());
  const Field was = update.before["spec"];
  const Field is = update.after["spec"];
  if (isContainerField(path, "image")) return true;
  if (path == "activeDeadlineSeconds")
    return change.after && change.after.integer(0) <= change.before.integer(INT64_MAX);
  if (path == "terminationGracePeriodSeconds") return change.before.integer(0) < 0;
  if (path.starts_with("tolerations")) return std::ranges::includes(tolerationsOf(is), tolerationsOf(was));
  if (path.starts_with("schedulingGates"))
    return std::ranges::includes(keysOf(was["schedulingGates"], "name"), keysOf(is["schedulingGates"], "name"));
  if (was["schedulingGates"] && path.starts_with("nodeSelector")) return !change.before;
  if (was["schedulingGates"] && path.starts_with("affinity.nodeAffinity")) return true;
  // The cluster fills these in, so a manifest that starts to name one may only be repeating it.
  const bool filledIn = startsWithAny(path, {"nodeName", "priority", "preemptionPolicy", "imagePullSecrets"}) ||
                        (path.starts_with("serviceAccount") && change.after.string() == "default");
  return filledIn && !change.before && !api::isLive(update.before);
}

bool mayChangeInJob(std::string_view path, const Update& update) {
  if (!update.before["spec"]["suspend"].isTrue()) return false;
  path.remove_prefix(std::string_view("spec.template.").size());
  if (path.starts_with("spec.") && isContainerField(path.substr(5), "resources")) {
    return update.server.gate("MutablePodResourcesForSuspendedJobs");
  }
  if (update.before["status"]["startTime"] && !update.server.gate("MutableSchedulingDirectivesForSuspendedJobs")) {
    return false;
  }
  return startsWithAny(path, {"metadata.labels", "metadata.annotations", "spec.nodeSelector", "spec.tolerations",
                              "spec.schedulingGates", "spec.affinity.nodeAffinity"});
}

}  // namespace

void checkPodUpdate(const Update& update) {
  if (!update.before["spec"] || !update.after["spec"]) return;
  for (const api::Difference& change : update.changes("spec"_path)) {
    if (change.path != "spec"_path && !mayChangeInPod(change, update)) update.refuse(change, replacePod);
  }
}

void checkJobUpdate(const Update& update) {
  for (const PathLiteral path : {"spec.selector"_path, "spec.completionMode"_path, "spec.podFailurePolicy"_path,
                                 "spec.backoffLimitPerIndex"_path, "spec.managedBy"_path, "spec.successPolicy"_path}) {
    update.freeze(path, replaceJob);
  }
  for (const api::Difference& change : update.changes("spec.template"_path)) {
    if (change.path == "spec.template"_path || !mayChangeInJob(change.path.text(), update))
      update.refuse(change, replaceJob);
  }
  const Field spec = update.after["spec"];
  if (spec["completionMode"].string() != "Indexed") {
    update.freeze("spec.completions"_path, replaceJob);
  } else if (spec["completions"].integer() != spec["parallelism"].integer()) {
    update.freeze("spec.completions"_path, "set parallelism to the same number, or give the Job a new name");
  }
}

}  // namespace preroll::validate
