#pragma once

#include <cstdint>

#include "api/server.h"
#include "diagnostics/applier_name.h"
#include "manifest/node.h"

namespace preroll::api {

/// What becomes of an object when its target is applied.
enum class Fate : std::uint8_t {
  applied,    ///< Created or updated.
  recreated,  ///< Deleted and made anew.
  skipped,    ///< The applier sends nothing.
  deleted,
  orphaned,  ///< Gone from the manifests, and left in the cluster.
};

/// When an applier makes an object: as a hook before or after the others, or with them.
enum class Phase : std::uint8_t { before, main, after };

/// How one object was applied. The appliers write it, and plans and rules read it.
struct Handling {
  ApplierName applier = ApplierName::kubectl;
  ApplyMode mode = ApplyMode::clientSide;
  Fate fate = Fate::applied;
  Phase phase = Phase::main;
  bool isHook = false;
  bool isTransient = false;     ///< A hook that is deleted once it has succeeded.
  bool goesWithHolder = false;  ///< It is deleted because its Namespace or its CRD is.
  bool isOfRelease = false;
  bool isDelivered = false;    ///< An object of Flux or Argo CD defines its target.
  bool keepsReplicas = false;  ///< The applier leaves `spec.replicas` as the cluster has it.
  /// The object before and after, in forms that can be compared. Both are null if it is new, or known to be the same.
  const Node* was = nullptr;
  const Node* becomes = nullptr;
};

}  // namespace preroll::api
