#include "api/selector.h"
#include "plan/meaning.h"
#include "rules/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

/// One Service and one workload, on both sides of a change.
struct Sides {
  const Object& oldService;
  const Object& service;
  const cluster::Workload& oldWorkload;
  const Workload& workload;

  void reportOld(const Field& field, std::string_view why, std::string help, Warnings& warnings) const {
    warnings.report(RuleId::serviceLosesPods, field,
                    fmt::format("{} {}, so it drops the {} at once: they get none of its traffic, and it has no pod of "
                                "this workload until a new one is ready",
                                nameOf(service), why,
                                counted(workload.plan != nullptr ? workload.plan->change.replicasBefore
                                                                 : cluster::countOf(oldWorkload.spec()["replicas"], 1),
                                        "old pod")),
                    std::move(help));
  }
  void reportNew(const Field& field, std::string_view why, std::string help, Warnings& warnings) const {
    warnings.report(RuleId::serviceLosesPods, field,
                    fmt::format("{} {}, so it loses a pod with each step of the rollout and reaches none of the {}",
                                nameOf(service), why, counted(workload.replicas, "new pod")),
                    std::move(help));
  }
};

/// The first label that the selector wants and `lacking` does not have, as a field of `labels`.
Field unmetLabel(const Field& selector, const Field& lacking, const Field& labels) {
  for (const Node& wanted : selector.members()) {
    const Field label = lacking[wanted.key()];
    if (!label || label.string() != wanted.text()) return labels[wanted.key()];
  }
  return labels;
}

void checkPorts(const Sides& sides, Warnings& warnings) {
  const Field oldPod = sides.oldWorkload.pod();
  const Field pod = sides.workload.pod();
  const Field ports = Field(pod["containers"].items().front())["ports"];
  for (const Field port : sides.service["spec"]["ports"].items()) {
    for (const Field oldPort : sides.oldService["spec"]["ports"].items()) {
      if (oldPort["port"].integer() != port["port"].integer() || !podDeclaresPort(oldPod, targetOf(oldPort))) continue;
      const Field target = targetOf(port);
      if (!target) continue;
      const bool inOld = podDeclaresPort(oldPod, target);
      const bool inNew = podDeclaresPort(pod, target);
      const std::string why = fmt::format("targets port {}, which only the {} pods declare",
                                          quote(target.node()->text()), inNew ? "new" : "old");
      if (inNew && !inOld) {
        sides.reportOld(ports, why, "target the port by a name that both versions give it", warnings);
        return;
      }
      // A pod may listen on a number that it does not declare, so a list that is merely gone shows nothing. A name
      // that is gone is for unknown-target-port.
      if (inOld && !inNew && target.integer() && !ports.items().empty() &&
          ports.items().size() >= Field(oldPod["containers"].items().front())["ports"].items().size()) {
        sides.reportNew(ports, why, "target the port by a name that both versions give it", warnings);
        return;
      }
      break;
    }
  }
}

}  // namespace

void serviceLosesPods(const Workload& workload, const Context& context, Warnings& warnings) {
  const Entry* before = workload.entry->before;
  const bool rolls =
      workload.custom ? plan::unmodelledRolloutOf(*workload.entry, context.view).has_value() : workload.rollsNow();
  const cluster::Workload* old = rolls && before != nullptr ? before->workload : nullptr;
  if (old == nullptr || workload.replicas == 0) return;
  for (const Entry* oldService : old->services) {
    const Entry* service = context.view.find(workload.place, "", "Service", oldService->object->name);
    if (service == nullptr || service->selection == nullptr) continue;
    const Sides sides{*oldService->object, *service->object, *old, workload};
    const Field selector = service->selection->selector();
    const bool selectsOld = api::hasLabels(selector, old->labels());
    const bool selectsNew = api::hasLabels(selector, workload.labels());
    if (selectsOld && selectsNew) {
      checkPorts(sides, warnings);
    } else if (selectsNew) {
      sides.reportOld(unmetLabel(selector, old->labels(), workload.labels()),
                      "now selects a label that only new pods have",
                      "roll the label out first, and select it in a later change", warnings);
    } else if (selectsOld) {
      sides.reportNew(unmetLabel(selector, workload.labels(), workload.labels()),
                      "selects a label that only old pods have",
                      "first make the Service select labels that both versions have", warnings);
    }
  }
}

}  // namespace preroll::rules
