#pragma once

#include "validate/custom/conformer.h"
#include "validate/validate.h"

namespace preroll::validate {

/// The answer for an object that is no served built-in kind: by its schema, or else with a word on why there is none.
/// It is stored pruned, and with its schema's defaults.
Verdict answerForCustomResource(const Request& request, const Conformer::Context& context, Arena& arena,
                                Findings& findings);

}  // namespace preroll::validate
