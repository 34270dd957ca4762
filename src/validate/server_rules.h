#pragma once

#include "api/server.h"
#include "manifest/findings.h"

namespace preroll::validate {

/// The API server's hand-written rules for a new object: metadata for any kind, custom ones too, and then the kind's
/// own. Runs on the tree as written, after the structure check, so it applies defaults as it reads and takes a value
/// of the wrong type for absent. An update may keep some values of the `existing` object that a new one cannot have.
void checkServerRules(const api::Server& server, Findings& findings, const Object* existing = nullptr);

/// Whether the server accepts the workload without looking at its pods, as it does a StatefulSet before 1.34.
inline bool defersPodRules(const Object& workload, const api::Server& server) {
  return !server.atLeast(34) && workload.is("apps", "StatefulSet");
}

/// The rules that such a workload's pods meet when they are created.
void checkDeferredPodRules(const api::Server& server, Findings& findings);

}  // namespace preroll::validate
