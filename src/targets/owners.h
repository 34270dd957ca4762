#pragma once

#include <string_view>
#include <vector>

#include "manifest/object.h"

namespace preroll::targets {

/// Gives `ns` to the objects that have none, as `kubectl apply --namespace` does.
void setDefaultNamespace(std::vector<Object>& objects, std::string_view ns);

/// Those of `candidates` that tell the state of one of `owners`: its ReplicaSets, revisions, pods and autoscalers.
std::vector<Object> dependentsOf(const std::vector<Object>& owners, const std::vector<Object>& candidates);

}  // namespace preroll::targets
