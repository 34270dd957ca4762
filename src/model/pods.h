#pragma once

#include <optional>
#include <vector>

#include "model/controller.h"
#include "model/limits.h"

// What happens to pods from outside the controller: they start, break, and are deleted or relabelled.
namespace preroll::model {

/// Pods of one group. Any change to the state makes it stale.
struct Place {
  std::size_t group = 0;
  Count count = 1;
  bool surge = false;
  Pod pod = {};
  std::optional<Count> ordinal = std::nullopt;
};

/// Every group of pods, by ascending ordinal or age.
std::vector<Place> placesOf(const Spec& spec, const State& state);

/// One pod of a place.
Place podAt(Place place, Count offset);

enum class Order {
  stated,          ///< Lowest revision first, then lowest ordinal.
  highestOrdinal,  ///< Keeps the pods that a StatefulSet does not wait for unavailable the longest.
};

/// The pod that becomes available next, if any can.
std::optional<Place> nextToStart(const Spec& spec, const State& state, const Constraints& constraints,
                                 Order order = Order::stated);

/// The index of the limit that holds back a waiting pod, if one does. Pods of the spec's template are looked at first.
std::optional<std::size_t> blockingLimit(const Spec& spec, const State& state, const Constraints& constraints);

void makeAvailable(const Workload& workload, const Place& place);
/// Makes the next pod available, in the stated order. False if there is none.
bool startNext(const Workload& workload, const Constraints& constraints, Order order = Order::stated);
/// Makes every pod available that can be. False if there is none.
bool makeAllAvailable(const Workload& workload, const Constraints& constraints);
/// For a pod that was taken to run, and cannot have started.
void makeWait(const Workload& workload, const Place& place);
void breakPod(const Workload& workload, const Place& place);
void deletePod(const Workload& workload, const Place& place);
/// Relabels a pod out of the selector.
void releasePod(const Workload& workload, const Place& place);
/// Relabels a released pod back.
void adoptPod(const Workload& workload, const Place& released);

/// The outdated, unavailable pod that a StatefulSet waits for instead of replacing it.
std::optional<Count> blockingOrdinal(const Spec& spec, const State& state);

}  // namespace preroll::model
