#pragma once

#include "api/schema.h"
#include "manifest/edit.h"

namespace preroll::api {

/// Fills in what the server defaults in one object of that shape, whose nulls and zero values are already gone.
/// What it adds is defaulted in turn by the caller.
void fillDefaults(const Shape& shape, const Server& server, Draft& draft);

/// Whether the server drops the `restartPolicy` of a container in that list of a pod spec. Its gate covers only some
/// values, so the tables cannot say.
bool dropsRestartPolicy(const Server& server, std::string_view list, const Field& policy);

}  // namespace preroll::api
