#pragma once

#include "api/known_cluster.h"
#include "targets/live/cluster_reader.h"

namespace preroll::targets {

/// Lists what admission reads: the namespaces, policies, webhooks and classes of the cluster, and in `namespaces` the
/// LimitRanges, quotas, ServiceAccounts and parameters. An empty name there stands for all namespaces. `bindings`
/// and `policies` among `applied` are those that the cluster is about to get.
void listAdmissionObjects(ClusterReader& reader, const std::set<std::string>& namespaces,
                          std::span<const Object* const> applied);

/// Adds those, and the CRDs of their kinds, to what each of the side's targets knows of its cluster.
void learnSurroundings(Side& wanted, const Kubectl& kubectl);

}  // namespace preroll::targets
