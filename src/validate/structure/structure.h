#pragma once

#include "api/schema.h"
#include "manifest/findings.h"

namespace preroll::validate {

/// Whether the value has the JSON type that this form needs.
bool hasTypeOf(api::Form form, const Node& value);

/// Reports what stops the server from decoding `value` strictly as `shape`: unknown fields and wrong types. Also warns
/// of fields that it decodes and then drops.
void checkStructure(const Node& value, const api::Shape& shape, const api::Server& server, Findings& findings);

}  // namespace preroll::validate
