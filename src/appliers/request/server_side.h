#pragma once

#include "appliers/request/merge.h"
#include "manifest/findings.h"

namespace preroll::appliers {

/// Reports what goes wrong only in a server-side apply.
void reviewServerSide(const Request& request, const Method& method, Findings& findings);

}  // namespace preroll::appliers
