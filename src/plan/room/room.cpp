#include "plan/room/room.h"

namespace preroll::plan {
namespace {

bool hasPodToPlace(const WorkloadState& current) {
  const model::Spec& spec = current.spec;
  // A DaemonSet's new template may be for other nodes, even if the old one had none.
  if (spec.kind == WorkloadKind::daemonSet && current.state.find(spec.podTemplate) == nullptr) return true;
  model::State state = current.state;
  model::Events events;
  model::settle({spec, state, events});
  return nextToStart(spec, state, {}).has_value();
}

WorkloadState adjustedTo(const Placement* placement, WorkloadState current) {
  if (placement != nullptr) placement->adjust(current);
  return current;
}

}  // namespace

Room::Room(const WorkloadState& given, const Site& site, const Supposition& supposition, Look look)
    : given_(given),
      site_(site),
      placement_(site.nodes() != nullptr && (look == Look::ifNeeded ? hasPodToPlace(given) : look == Look::always)
                     ? Placement::of(given, site, supposition)
                     : nullptr),
      current_(adjustedTo(placement_.get(), given)),
      limits_(current_, site_, placement_ ? Limits::Nodes::placed : Limits::Nodes::counted) {}

bool Room::ignoresNodes() const {
  return !placement_ && site_.surroundings().nodes() != nullptr && hasPodToPlace(given_);
}

std::optional<Stall> Room::stallIn(const model::Situation& situation) const {
  const std::optional<Stall> placed = placement_ ? placement_->stallIn(current_.spec, situation) : std::nullopt;
  return placed ? placed : limits_.stallIn(situation.state);
}

}  // namespace preroll::plan
