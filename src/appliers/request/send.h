#pragma once

#include "appliers/step.h"
#include "manifest/arena.h"
#include "validate/custom_schemas.h"

namespace preroll::appliers {

/// What came of a step.
struct Outcome {
  Object stored;  ///< As the cluster holds it afterwards. If it is refused or absent, as the cluster would.
  bool refused = false;
  api::Handling handling;
};

/// Makes the requests for a step that has a new object, and has the server answer them. The findings about that object
/// go to `sink`, and the trees live in `arena`.
Outcome send(const Step& step, const api::Server& server, const validate::CustomSchemas& schemas, Arena& arena,
             Diagnostics& sink);

/// What a step does, so far as that is known without asking the server.
api::Handling handlingOf(const Step& step);

}  // namespace preroll::appliers
