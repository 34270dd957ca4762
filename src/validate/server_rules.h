#pragma once

#include "api/server.h"
#include "manifest/findings.h"

namespace preroll::validate {

/// The API server's hand-written rules for a new object: metadata for any kind, custom ones too, and then the kind's
/// own. Runs on the tree as written, after the structure check, so it applies defaults as it reads and takes a value
/// of the wrong type for absent. An update may keep some values of the `existing` object that a new one cannot have.
void checkServerRules(const api::Server& server, Findings& findings, const Object* existing = nullptr);

}  // namespace preroll::validate
