#pragma once

#include "plan/room/limits.h"
#include "plan/room/placement.h"

namespace preroll::plan {

/// All that may keep a workload's pods from starting: its limits, and the nodes where those are known.
class Room {
 public:
  /// When the nodes are looked at. They are needed if a pod is to be placed.
  enum class Look { ifNeeded, always, never };

  /// What is around the site must outlive this.
  Room(const WorkloadState& given, const Site& site, const Supposition& supposition = {}, Look look = Look::ifNeeded);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  const WorkloadState& given() const { return given_; }
  const Site& site() const { return site_; }
  /// The given state, as the nodes allow it.
  const WorkloadState& current() const { return current_; }
  const Limits& limits() const { return limits_; }
  /// Null without nodes.
  const Placement* placement() const { return placement_.get(); }
  /// Whether there is a pod to place and there are nodes, and still no placement.
  bool ignoresNodes() const;

  /// Why a pod of that situation waits, if there is no room for it.
  std::optional<Stall> stallIn(const model::Situation& situation) const;

 private:
  const WorkloadState given_;
  const Site site_;
  const std::unique_ptr<Placement> placement_;
  const WorkloadState current_;
  const Limits limits_;
};

}  // namespace preroll::plan
