#pragma once

#include "admission/request.h"
#include "cluster/surroundings.h"

namespace preroll::admission {

/// Looks up the admitted Pod's ServiceAccount, PriorityClass and RuntimeClass, refuses it where they are absent or at
/// odds with it, and adds what they give it. In a namespace that is new, only what the manifests have exists.
void followReferences(const cluster::Surroundings& surroundings, bool isNamespaceNew, Answer& answer, Arena& arena);

}  // namespace preroll::admission
