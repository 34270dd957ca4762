#pragma once

#include "cluster/view.h"
#include "plan/options.h"

namespace preroll::rules {

// A gate that could not be judged has not passed. These find the workloads whose plans do not tell what will happen.

/// Reports a workload that changes while a field that steers its rollout holds a variable, and says whether it did.
bool checkUnknownSettings(const cluster::Entry& entry, const plan::Gates& gates, Diagnostics& diagnostics);

/// Reports a workload of a kind that has no model, such as an Argo Rollout, if it replaces its pods. Under a gate, any
/// change to its replicas counts too.
void checkUnmodelled(const cluster::Entry& entry, const cluster::View& view, const plan::Gates& gates,
                     Diagnostics& diagnostics);

/// The gates for a workload that the server refuses with the errors among `findings`. While those fail the run there is
/// nothing to add, but the user may have turned them off or down.
void checkGatesOfRejected(const cluster::Entry& entry, const Diagnostics& findings, const plan::Plan& ifAccepted,
                          const plan::Gates& gates, Diagnostics& diagnostics);

/// The same for a refused object that has no old self, and may be a workload: the one that is `gone`, if not null.
void reportUnrecognised(const cluster::Entry& entry, const Diagnostics& findings, const Object* gone,
                        Diagnostics& diagnostics);

}  // namespace preroll::rules
