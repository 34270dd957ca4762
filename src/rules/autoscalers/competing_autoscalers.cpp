#include "api/stored.h"
#include "rules/changes.h"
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

/// Another autoscaler of the same workload, which the cluster has and keeps. Null if there is none.
const Object* rivalInCluster(const Entry& entry, const Context& context) {
  const std::optional<api::Autoscaler> own =
      entry.before == nullptr ? api::Autoscaler::of(*entry.object) : std::nullopt;
  const Entry* scaled =
      own ? context.view.find(entry.place, own->targetGroup, own->targetKind, own->targetName.string()) : nullptr;
  if (scaled == nullptr || scaled->before == nullptr || scaled->before->autoscaler == nullptr) return nullptr;
  const Object& other = *scaled->before->autoscaler->object;
  const bool isInManifests = context.view.find(entry.place, other.group, other.kind, other.name) != nullptr;
  // One that has an owner may go with that.
  const bool stays = api::isLive(other) && !api::controllerOf(other) && !context.changes.deletes(other);
  return stays && !isInManifests ? &other : nullptr;
}

}  // namespace

void competingAutoscalers(const Entry& entry, const Context& context, Warnings& warnings) {
  if (entry.superseded) return;
  const Entry* beside = entry.rival;
  if (beside != nullptr && !areAppliedTogether(entry, *beside, context.view)) return;
  const Object* rival = beside != nullptr ? beside->object : rivalInCluster(entry, context);
  if (rival == nullptr) return;
  const Object& own = *entry.object;
  const Object& other = *rival;
  if (manages(own, other) || manages(other, own)) return;
  const Field target = own["spec"]["scaleTargetRef"]["name"];
  warnings.report(
      RuleId::competingAutoscalers, target,
      fmt::format("{} ({}) scales {} too: {}", nameOf(other),
                  beside != nullptr ? lineOf(*beside, other["metadata"]["name"]) : "in the cluster",
                  quote(target.string()),
                  own.kind == "ScaledObject" || other.kind == "ScaledObject"
                      ? "KEDA refuses a workload that has an autoscaler already"
                      : "with two autoscalers, the controller reports AmbiguousSelector and scales nothing"),
      "keep one, and give it the metrics or triggers of both");
}

}  // namespace preroll::rules
