#pragma once

#include "manifest/arena.h"
#include "validate/custom/conformer.h"

namespace preroll::validate {

/// Checks an object that is no served built-in kind against its schema, or says why it cannot. Gives whether the
/// kind may exist in the cluster.
bool checkCustomResource(const Conformer::Context& context, Findings& findings);

/// The custom resource as the server would store it: pruned, and with its schema's defaults. Without a schema, it is
/// the object itself. The result lives in `arena`, in the object and in the store.
Object storedCustomResource(const Object& object, const CustomSchemas::Store& store, const api::Server& server,
                            Arena& arena);

}  // namespace preroll::validate
