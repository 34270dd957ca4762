#pragma once

#include "manifest/object.h"
#include "model/scheduling/nodes.h"

// The scheduler's filters that read one node and one pod or volume, and nothing else.
namespace preroll::cluster {

inline constexpr std::string_view hostnameLabel = "kubernetes.io/hostname";
inline constexpr std::string_view zoneLabel = "topology.kubernetes.io/zone";

/// Whether the node meets a pod's `nodeSelector` and its required node affinity.
bool selectsNode(const Field& podSpec, const Object& node);

/// Who asks for the pod. A DaemonSet's pods get tolerations of their own.
enum class PodOwner { daemonSet, other };

/// Whether the pod tolerates each of the node's taints that has the effect.
bool toleratesTaints(const Field& podSpec, PodOwner owner, const Object& node, std::string_view effect);

/// The first that the node fails of cordon, node name, taints and node affinity; else `none`.
model::Filter filterNode(const Field& podSpec, PodOwner owner, const Object& node);

/// Whether the node policies of a pod's spread constraint let the node count.
bool includesNode(const Field& constraint, const Field& podSpec, const Object& node);

/// The first that the node fails of the node affinity and the zone labels of a PersistentVolume.
model::Filter filterNodeForVolume(const Object& volume, const Object& node);

}  // namespace preroll::cluster
