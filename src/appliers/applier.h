#pragma once

#include <span>
#include <vector>

#include "appliers/step.h"
#include "validate/custom_schemas.h"

namespace preroll::appliers {

/// What an applier knows of one target.
struct Situation {
  const TargetChange& change;
  std::span<const Step> steps;                  ///< All of the target's, whoever applies them.
  bool hasOldSide;                              ///< If not, the objects may or may not be in the cluster.
  const validate::CustomSchemas& givenSchemas;  ///< Of the kinds that the cluster is said to have.

  /// Null unless an object of Flux or Argo CD defines the target.
  const Delivery* delivery() const { return change.current().delivery.get(); }
};

// An applier is a program that brings manifests to a cluster. It decides what the server is asked, and in which order.
// Each of these fills in the steps that fall to one applier, which come with their old and new objects.
void decideAsKubectl(std::span<Step* const> steps, const Situation& situation);
void decideAsKubectlServerSide(std::span<Step* const> steps, const Situation& situation);
void decideAsHelm3(std::span<Step* const> steps, const Situation& situation);
void decideAsHelm4(std::span<Step* const> steps, const Situation& situation);
void decideAsFlux(std::span<Step* const> steps, const Situation& situation);
void decideAsArgocd(std::span<Step* const> steps, const Situation& situation);

/// Whether an object's own annotations are addressed to that applier.
bool addressesFlux(const Object& object);
bool addressesArgocd(const Object& object);

/// The method of `kubectl apply`, with or without `--server-side`.
extern const Method kubectlMethod;
extern const Method kubectlServerSideMethod;
/// What both of those do with their objects.
void decideForKubectl(const Method& method, std::span<Step* const> steps, const Situation& situation);

/// A `kubectl apply` of one object.
inline Step kubectlStep(const Pair& pair, api::ApplyMode mode) {
  const Method& method = mode == api::ApplyMode::serverSide ? kubectlServerSideMethod : kubectlMethod;
  return {pair, &method, Operation::apply, api::Phase::main, pair.before != nullptr};
}

}  // namespace preroll::appliers
