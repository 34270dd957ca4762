#pragma once

#include "api/schema.h"
#include "manifest/edit.h"

// What a built-in object has by the time that policies see it, beyond the defaults that plans and updates need.
namespace preroll::admission {

/// What the server's storage layer and its mutating plugins add to an object of that kind.
void addLateDefaults(std::string_view kind, Draft& root);

/// The tree with the members that the server writes even where they are empty, such as a container's `resources`.
Node withPlainStructs(const Node& value, const api::Shape& shape, const api::Server& server, Arena& arena);

}  // namespace preroll::admission
