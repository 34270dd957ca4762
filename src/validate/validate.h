#pragma once

#include "api/server.h"
#include "manifest/findings.h"
#include "manifest/reader.h"
#include "validate/custom_schemas.h"

namespace preroll::validate {

/// Reports an error wherever `kubectl apply` of this object would fail in an empty cluster.
void checkCreate(const api::Server& server, const CustomSchemas& schemas, Findings& findings);

/// The same where the cluster already holds `before`: all that checkCreate finds, and what only an update can break.
void checkUpdate(const Object& before, const api::Server& server, const CustomSchemas& schemas, Findings& findings);

}  // namespace preroll::validate
