#pragma once

#include "api/known_cluster.h"
#include "targets/live/cluster_reader.h"

// What the scheduler looks at. There may be much of it, so it is read in pages, and `visit` keeps what it needs.
namespace preroll::targets {

using ObjectVisit = std::function<void(const Object&)>;

void listNodes(ClusterReader& reader, const ObjectVisit& visit);

/// The pods of one namespace, the claims of some, and the volumes. An empty namespace stands for all. Gives whether the
/// Cluster Autoscaler runs.
bool listNodeContents(ClusterReader& reader, const std::string& podsIn, const std::set<std::string>& claimsIn,
                      const ObjectVisit& visit);

/// Adds all that, as small as a snapshot has it. Where no node can be listed, nothing else is.
void learnNodes(ClusterReader& reader, const std::set<std::string>& namespaces, api::KnownCluster& known);

}  // namespace preroll::targets
