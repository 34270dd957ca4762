#pragma once

#include "api/server.h"
#include "manifest/findings.h"

namespace preroll::validate {

/// What fails only because of how the object is applied: the size of the annotation that client-side apply adds, and
/// the bookkeeping that server-side apply will not take.
void checkApplyLimits(const api::Server& server, Findings& findings);

}  // namespace preroll::validate
