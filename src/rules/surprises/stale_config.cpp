#include <algorithm>
#include <unordered_set>

#include "rules/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

/// Whether Wave is asked to restart the pods when their configuration changes. What Reloader does is planned.
bool hasWave(const Field& metadata) {
  return std::ranges::any_of(metadata["annotations"].members(), [](const Node& annotation) {
    return annotation.text() != "false" && annotation.key().starts_with("wave.pusher.com/");
  });
}

/// Whether the kubelet brings the volume's files up to date in running pods, which it does not for a subPath.
bool isRefreshed(const Field& pod, std::string_view volume) {
  bool refreshed = !volume.empty();
  forEachContainer(pod, [&](const Field& container) {
    for (const Field mount : container["volumeMounts"].items()) {
      if (mount["name"].string() == volume && (!mount["subPath"].string().empty() || mount["subPathExpr"])) {
        refreshed = false;
      }
    }
  });
  return refreshed;
}

}  // namespace

void staleConfig(const Workload& workload, const Context& context, Warnings& warnings) {
  const auto& changedConfigs = context.view.changedConfigs();
  if (changedConfigs.empty() || workload.plan == nullptr || workload.replicas == 0) return;
  const plan::Plan& plan = *workload.plan;
  if ((plan.change.kind != plan::ChangeKind::none && plan.change.kind != plan::ChangeKind::scale) ||
      plan.change.replicasBefore == 0)
    return;
  if (hasWave((*workload.object)["metadata"]) || hasWave(workload.podMetadata())) return;

  std::unordered_set<const Entry*> reported;
  for (const ConfigReference& reference : configReferences(workload.pod())) {
    const Entry* config = context.view.find(workload.place, "", reference.kind, reference.name.string());
    const auto found = changedConfigs.find(config);
    if (found == changedConfigs.end()) continue;
    const std::vector<std::string_view>& changed = found->second;
    if (reference.key && !std::ranges::binary_search(changed, reference.key.string())) continue;
    if (!reported.insert(config).second) continue;

    const std::string pods = podsOf(workload, std::min(plan.change.replicasBefore, workload.replicas));
    // A Secret's key is named only as the pod names it: a slip of indentation makes a key of a value.
    const bool namesKey = reference.key || reference.kind != "Secret";
    warnings.report(RuleId::staleConfig, reference.name,
                    fmt::format("{} of {} changes, and nothing restarts the {} reading it: {}",
                                namesKey ? "key " + quote(reference.key.string(changed.front())) : "a key",
                                nameOf(*config->object), pods,
                                isRefreshed(workload.pod(), reference.volume)
                                    ? "the file is updated, which helps only if the program reads it again"
                                    : "the old value stays until a pod happens to be replaced"),
                    "put a checksum of the data in a template annotation, or run kubectl rollout restart afterwards");
  }
}

}  // namespace preroll::rules
