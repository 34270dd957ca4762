#include "rules/rule.h"

namespace preroll::rules {
namespace {

/// Whether a ScaledObject has made the other autoscaler, or takes it over.
bool manages(const Object& scaled, const Object& other) {
  const Field owner = api::controllerOf(other);
  return scaled.kind == "ScaledObject" && other.kind != "ScaledObject" &&
         (owner["name"].string() == scaled.name ||
          scaled.annotation("scaledobject.keda.sh/transfer-hpa-ownership").string() == "true");
}

}  // namespace

void competingAutoscalers(const Entry& entry, const Context& context, Warnings& warnings) {
  const Entry* rival = entry.rival;
  if (rival == nullptr || !areAppliedTogether(entry, *rival, context.view)) return;
  const Object& own = *entry.object;
  const Object& other = *rival->object;
  if (manages(own, other) || manages(other, own)) return;
  const Field target = own["spec"]["scaleTargetRef"]["name"];
  warnings.report(
      RuleId::competingAutoscalers, target,
      fmt::format("{} ({}) scales {} too: {}", nameOf(other), lineOf(*rival, other["metadata"]["name"]),
                  quote(target.string()),
                  own.kind == "ScaledObject" || other.kind == "ScaledObject"
                      ? "KEDA refuses a workload that has an autoscaler already"
                      : "with two autoscalers, the controller reports AmbiguousSelector and scales nothing"),
      "keep one, and give it the metrics or triggers of both");
}

}  // namespace preroll::rules
