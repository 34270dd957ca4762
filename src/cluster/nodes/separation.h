#pragma once

#include <optional>
#include <string>

#include "cluster/nodes/node_filters.h"
#include "cluster/workload.h"

namespace preroll::cluster {

// What two pods cannot share: a node or a zone. It needs no knowledge of the nodes.

/// The port of `pod` that keeps it off the node of `other`, because both need it on the host.
Field sharedHostPort(const Field& pod, const Field& other);

/// What keeps two pods from sharing a node, or a wider domain such as a zone.
struct Separation {
  Field field;  ///< A host port, or a required anti-affinity term.
  std::string_view topologyKey;

  explicit operator bool() const { return bool(field); }
  std::optional<Count> hostPort() const { return field.integer(); }
  bool byNode() const { return topologyKey == hostnameLabel; }
  /// "host port 80 allows one pod a node".
  std::string text() const;
  /// The same for a DaemonSet's surge pod: "the old pod on its node holds host port 80".
  std::string textOnOneNode() const;
};

/// Between a pod of the first template and a running pod of the second. The scheduler respects a running pod's
/// anti-affinity too, so the field may be in either.
Separation separationOf(const Field& podTemplate, const Field& otherTemplate);

/// How many nodes the pod may use, if that is known.
std::optional<Count> nodesFor(const Field& pod, const Sizes& sizes);

/// Whether `pod` can run on only one node, which `other` need not be on.
bool arePinnedApart(const Field& pod, const Field& other);

}  // namespace preroll::cluster
