#include "manifest/variables.h"
#include "rules/index/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {

void missingScaleTarget(const Entry& entry, const Context& context, Findings& findings) {
  const std::optional<ScaleTarget> target = scaleTargetOf(*entry.object);
  if (!target || entry.superseded) return;
  const Index& index = context.index;
  const std::string_view name = target->name.string();
  if (target->kind != "Deployment" && target->kind != "StatefulSet" && target->kind != "ReplicaSet") return;
  if (name.empty() || hasPlaceholder(name) || !index.isWhole(entry.place)) return;
  if (index.find(entry.place, "apps", target->kind, name) != nullptr) return;
  // A workload without a namespace may be applied into this one.
  if (index.find({hashOf("default")}, "apps", target->kind, name) != nullptr) return;

  // The workload often lives elsewhere. Only one that the autoscaler was probably meant for shows a fault.
  const Workload* meant = index.namesake(entry.place, name);
  if (meant == nullptr) meant = index.namesake(entry.place, entry.object->name);
  if (meant == nullptr && !index.mayHaveOperatorPods(entry.place)) meant = index.neighbour(entry.place);
  if (meant == nullptr || !meant->kind || hasPlaceholder(meant->object->name)) return;

  findings.report(RuleId::missingScaleTarget, target->name,
                  fmt::format("there is no {} {} here, so the autoscaler scales nothing", target->kind, quote(name)),
                  fmt::format("if it means {}, give that kind and name", nameOf(*meant->object)));
}

}  // namespace preroll::rules
