#pragma once

#include <cstdint>

#include "model/scheduling/moves.h"

namespace preroll::model {

/// Tells which situations and moves differ only in the names of nodes that are interchangeable.
class Symmetry {
 public:
  using Key = std::uint64_t;

  /// The setting must have nodes, and outlive this.
  Symmetry(const Setting& setting, Count mostPods);

  /// The same for situations from which the same can happen.
  Key keyOf(const Situation& situation) const;
  /// Keeps the first of the moves that are alike.
  void dropAlike(const Situation& situation, std::vector<Move>& moves) const;

 private:
  struct Content {
    NodeId node;
    Key pods;
  };

  Key classOf(NodeId node, Count mostPods) const;
  Key keyOf(const PodRecord& pod, bool staysToTheEnd) const;
  bool wantedPodsStay(const Situation& situation) const;
  std::vector<Content> contentsOf(const Situation& situation, bool wantedStay) const;
  Key keyOf(const Content& content) const;

  const Setting& setting_;
  std::vector<Key> classes_;  ///< By node.
};

}  // namespace preroll::model
