#pragma once

#include "system/kubectl.h"
#include "targets/side.h"

namespace preroll::targets {

/// What the cluster holds of `wanted`'s objects, with the ReplicaSets, revisions, pods and autoscalers of its
/// workloads. Gives the objects of `wanted` that have no namespace the one that kubectl would use. Throws Failure.
Side loadLive(Side& wanted, const Kubectl& kubectl);

}  // namespace preroll::targets
