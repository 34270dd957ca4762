#pragma once

#include <string>

#include "plan/plan.h"

namespace preroll::plan {

// Each ends a plan where something outside the controller stops it. `reason` finishes "It stalls because ...".

/// The first pod of the new template never starts.
void stallAtFirstNewPod(Plan& plan, std::string reason);

// These two stop a plan that would complete midway. One without steps, or that never gets that far, is left as it is.

/// Only the first `started` pods of the new template can ever start.
void stallAfterNewPods(Plan& plan, Count started, std::string reason);

/// No more than `room` pods can run. A plan that starts with more contradicts that, and is left as it is too.
void stallAtAvailable(Plan& plan, Count room, std::string reason);

}  // namespace preroll::plan
