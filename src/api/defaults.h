#pragma once

#include "api/draft.h"
#include "api/schema.h"

namespace preroll::api {

/// Fills in what the server defaults in one object of that shape, whose nulls and zero values are already gone.
/// What it adds is defaulted in turn by the caller.
void fillDefaults(const Shape& shape, const Server& server, Draft& draft);

}  // namespace preroll::api
