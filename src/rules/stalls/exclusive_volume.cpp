#include <algorithm>

#include "rules/index/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

enum class Holder { many, oneNode, onePod };

Holder holderOf(const Object& claim) {
  Holder holder = Holder::many;
  for (const Node& mode : claim["spec"]["accessModes"].items()) {
    if (mode.text() == "ReadWriteOncePod") return Holder::onePod;
    if (mode.text() != "ReadWriteOnce") return Holder::many;
    holder = Holder::oneNode;
  }
  return holder;
}

/// Whether old and new pods are bound to meet on one node, where they can share a ReadWriteOnce volume.
bool staysOnOneNode(const Workload& workload, const Object& claim, const plan::Options& options) {
  // A node's own disk ties every pod that uses it to that node.
  const std::string_view storageClass = claim["spec"]["storageClassName"].string();
  const auto named = [&](std::string_view part) { return storageClass.find(part) != std::string_view::npos; };
  const Field together = workload.pod()["affinity"]["podAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"];
  return options.nodes == 1 || isPinnedToNode(workload.pod()) || named("local") || named("hostpath") ||
         std::ranges::any_of(together.items(),
                             [](const Field term) { return term["topologyKey"].string() == hostnameLabel; });
}

bool mounts(const Field& pod, std::string_view claim) {
  return std::ranges::any_of(pod["volumes"].items(), [&](const Field volume) {
    return volume["persistentVolumeClaim"]["claimName"].string() == claim;
  });
}

void report(const Workload& workload, const Field& claimName, Holder holder, Findings& findings) {
  const Field oldTemplate = workload.oldTemplate();
  const bool keptApart =
      repellingTerm(*workload.podTemplate, oldTemplate) || sharedHostPort(workload.pod(), oldTemplate["spec"]);
  const bool certain = holder == Holder::onePod || keptApart;
  const std::string need =
      fmt::format("the new pod needs the {} claim {} that an old one holds",
                  holder == Holder::onePod ? "ReadWriteOncePod" : "ReadWriteOnce", quote(claimName.string()));
  if (certain && workload.mustSurge()) stall(workload, need);

  const std::string held = workload.mustSurge()
                               ? whyNoPodGoesFirst(workload)
                               : fmt::format("{} of {} pods must stay available",
                                             workload.replicas - workload.takenDown(), workload.replicas);
  findings.report(RuleId::exclusiveVolume, claimName,
                  fmt::format("{}, and {}: a rollout {}", held, need,
                              certain ? "never finishes" : "stalls if that pod is placed on another node"),
                  workload.replicas == 1 ? "set strategy.type to Recreate"
                                         : "give each pod its own claim with a StatefulSet, or use ReadWriteMany");
}

}  // namespace

void exclusiveVolume(const Workload& workload, const Context& context, Findings& findings) {
  if (!workload.isDeployment() || !workload.isRolling() || workload.takenDown() >= workload.replicas) return;
  Field shared;
  for (const Field volume : workload.pod()["volumes"].items()) {
    const Field name = volume["persistentVolumeClaim"]["claimName"];
    if (!name) continue;
    const Entry* claim = context.index.find(workload.place, "", "PersistentVolumeClaim", name.string());
    if (claim == nullptr || claim->rejected) continue;
    const Holder holder = holderOf(*claim->object);
    if (holder == Holder::many || !mounts(workload.oldTemplate()["spec"], name.string())) continue;
    if (holder == Holder::onePod) {
      report(workload, name, holder, findings);
      return;
    }
    if (!shared && !staysOnOneNode(workload, *claim->object, context.options)) shared = name;
  }
  if (shared) report(workload, shared, Holder::oneNode, findings);
}

}  // namespace preroll::rules
