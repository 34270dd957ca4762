#include "api/owners.h"

#include <algorithm>
#include <limits>

namespace preroll::api {

Field controllerOf(const Object& object) {
  for (const Field reference : object["metadata"]["ownerReferences"].items()) {
    if (reference["controller"].isTrue()) return reference;
  }
  return {};
}

bool hasStatus(const Object& object) {
  return std::ranges::any_of(object["status"].members(),
                             [](const Node& member) { return Field(member).integer(0) > 0; });
}

std::optional<Autoscaler> Autoscaler::of(const Object& object) {
  const bool keda = object.is("keda.sh", "ScaledObject");
  if (!keda && !object.is("autoscaling", "HorizontalPodAutoscaler")) return std::nullopt;
  constexpr std::int64_t most = std::numeric_limits<std::int32_t>::max();
  constexpr std::int64_t kedaDefaultMaximum = 100;
  const Field spec = object["spec"];
  const Field target = spec["scaleTargetRef"];
  const std::string_view minKey = keda ? "minReplicaCount" : "minReplicas";
  const std::int64_t least = std::clamp<std::int64_t>(spec[minKey].integer(1), 1, most);
  const std::int64_t highest =
      keda ? spec["maxReplicaCount"].integer(kedaDefaultMaximum) : spec["maxReplicas"].integer(0);
  return Autoscaler{.object = &object,
                    .targetGroup = groupOf(target["apiVersion"].string("apps/v1")),
                    .targetKind = target["kind"].string("Deployment"),
                    .targetName = target["name"],
                    .minReplicasKey = minKey,
                    .minReplicas = least,
                    .maxReplicas = std::clamp(highest, least, most)};
}

}  // namespace preroll::api
