#pragma once

#include <optional>

#include "api/server.h"
#include "manifest/arena.h"
#include "manifest/findings.h"
#include "validate/custom_schemas.h"

namespace preroll::validate {

/// A create or an update of one object.
struct Request {
  const Object* existing = nullptr;  ///< An old manifest or a live object, as it was read. Null for a create.
  Object body;                       ///< The manifest, or what comes of merging it into `patches`.
  std::optional<Object> patches = std::nullopt;  ///< `existing` as it is stored, if the manifest was merged into it.
};

struct Verdict {
  Object stored;          ///< With the server's defaults. If it is refused, what the server would have stored.
  bool isServed = false;  ///< Whether the server has the kind, for all that is known.
  bool refused = false;   ///< The errors among the findings say why.
};

/// The server's answer. `findings` are those of the request's manifest, and the stored tree lives in `arena`.
Verdict answer(const Request& request, const api::Server& server, const CustomSchemas& schemas, Arena& arena,
               Findings& findings);

/// An object of any kind with its defaults, and with no verdict.
Object asStored(const Object& object, const api::Server& server, const CustomSchemas& schemas, Arena& arena);

}  // namespace preroll::validate
