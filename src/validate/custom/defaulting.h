#pragma once

#include <optional>

#include "api/server.h"
#include "manifest/arena.h"
#include "manifest/object.h"
#include "validate/custom/schema.h"

namespace preroll::validate {

/// Strict validation refuses unknown fields, so a tree that is still to be checked keeps them.
enum class UnknownFields { keep, prune };

/// A custom resource as the server decodes it: without the nulls that kubectl or the server drop, and with the schema's
/// defaults at every depth. It shares what is unchanged with `object`, lists keep their length, and defaults have no
/// position. Nothing if the schema is too deep or too branched to follow.
std::optional<Object> withDefaults(const Object& object, const CustomSchema& schema, const api::Server& server,
                                   UnknownFields unknown, Arena& arena);

}  // namespace preroll::validate
