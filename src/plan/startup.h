#pragma once

#include <optional>

#include "manifest/field.h"
#include "model/vocabulary.h"

// How long the kubelet takes to call a pod ready, going by its probes. Sidecars start one by one, each once the startup
// probe of the one before has passed, and the containers start after the last.
namespace preroll::plan {

/// In seconds, if each probe passes at its first regular check. Nothing for a pod without probes.
std::optional<model::Count> startupOf(const Field& podSpec);

/// The least that it can take, which is what the initial delays add up to.
model::Count leastStartupOf(const Field& podSpec);

}  // namespace preroll::plan
