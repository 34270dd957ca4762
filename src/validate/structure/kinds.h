#pragma once

#include "api/server.h"
#include "manifest/findings.h"

namespace preroll::validate {

/// For an object that is no served built-in kind: reports why, unless it could be a custom resource. Gives whether it
/// reported.
bool reportUnservedKind(const api::Server& server, Findings& findings);

}  // namespace preroll::validate
