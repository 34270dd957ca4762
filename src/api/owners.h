#pragma once

#include <cstdint>
#include <optional>

#include "manifest/object.h"

namespace preroll::api {

// How one object names another as its owner, or as what it scales.

/// The entry of `ownerReferences` that controls the object; absent if there is none.
Field controllerOf(const Object& object);

/// A kind and a name.
using OwnerName = std::pair<std::string_view, std::string_view>;

/// The workload behind a pod's controller, if a ReplicaSet is taken to be a Deployment's.
inline OwnerName workloadBehind(OwnerName controller) {
  const auto [kind, name] = controller;
  return kind == "ReplicaSet" ? OwnerName("Deployment", name.substr(0, name.rfind('-'))) : controller;
}

/// Whether it has a status that a controller wrote, rather than the empty one that generators leave.
bool hasStatus(const Object& object);

/// A HorizontalPodAutoscaler, or a KEDA ScaledObject, which makes one.
struct Autoscaler {
  const Object* object = nullptr;
  std::string_view targetGroup;
  std::string_view targetKind;
  Field targetName;
  std::string_view minReplicasKey;
  std::int64_t minReplicas = 1;  ///< While there is work, so at least 1: a workload that idles at 0 has no rollout.
  std::int64_t maxReplicas = 1;

  /// Nothing for an object of any other kind.
  static std::optional<Autoscaler> of(const Object& object);
};

}  // namespace preroll::api
