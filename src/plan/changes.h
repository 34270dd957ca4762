#pragma once

#include <vector>

#include "cluster/view.h"
#include "plan/object_change.h"

namespace preroll::plan {

/// Every object of a target that does not stay as it is: the new side's by phase, then those that are gone.
std::vector<ObjectChange> listChanges(const cluster::View& before, const cluster::View& after);

/// The fields that an apply changes in an entry's object. None shows a Secret's keys or values.
std::vector<Cause> changedFields(const cluster::Entry& entry);

}  // namespace preroll::plan
