#pragma once

#include "targets/live/release_records.h"

// The cluster as the old side. Both throw Failure where they cannot do the job.
namespace preroll::targets {

/// What the cluster holds of `wanted`'s objects and releases, with the ReplicaSets, revisions, pods and autoscalers of
/// its workloads. Objects of `wanted` lose their namespace if the cluster's have none, and get an error if their kind
/// is not served.
Side loadLive(Side& wanted, const Kubectl& kubectl, ReleaseRecords& records);

/// All the workloads of a namespace with their state, as one target.
Side loadLiveWorkloads(const std::string& ns, const Kubectl& kubectl);

}  // namespace preroll::targets
