#include "manifest/variables.h"
#include "rules/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {

void missingScaleTarget(const Entry& entry, const Context& context, Warnings& warnings) {
  const std::optional<api::Autoscaler> autoscaler = api::Autoscaler::of(*entry.object);
  if (!autoscaler || entry.superseded) return;
  const cluster::View& view = context.view;
  const std::string_view name = autoscaler->targetName.string();
  if (autoscaler->targetKind != "Deployment" && autoscaler->targetKind != "StatefulSet" &&
      autoscaler->targetKind != "ReplicaSet")
    return;
  if (name.empty() || hasPlaceholder(name) || !view.isWhole(entry.place)) return;
  if (view.find(entry.place, "apps", autoscaler->targetKind, name) != nullptr) return;
  // A workload without a namespace may be applied into this one.
  if (view.find({cluster::hashOf("default")}, "apps", autoscaler->targetKind, name) != nullptr) return;

  // The workload often lives elsewhere. Only one that the autoscaler was probably meant for shows a fault.
  const cluster::Workload* meant = view.namesake(entry.place, name);
  if (meant == nullptr) meant = view.namesake(entry.place, entry.object->name);
  if (meant == nullptr && !view.mayHaveOperatorPods(entry.place)) meant = view.neighbour(entry.place);
  if (meant == nullptr || !meant->kind || hasPlaceholder(meant->object->name)) return;

  warnings.report(
      RuleId::missingScaleTarget, autoscaler->targetName,
      fmt::format("there is no {} {} here, so the autoscaler scales nothing", autoscaler->targetKind, quote(name)),
      fmt::format("if it means {}, give that kind and name", nameOf(*meant->object)));
}

}  // namespace preroll::rules
