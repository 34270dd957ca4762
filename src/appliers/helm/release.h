#pragma once

#include "appliers/applier.h"

// What every version of Helm does with a release: its hooks, its crds/, what it owns and what it deletes.
namespace preroll::appliers {

/// Fills in steps that have their methods already.
void decideForRelease(std::span<Step* const> steps, const Situation& situation);

/// The CRD that the cluster has while a target is applied: an upgrade leaves those of a chart's crds/ as they were.
const Object* definitionInForce(const Object* definition, const TargetChange& change);

}  // namespace preroll::appliers
