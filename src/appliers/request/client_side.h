#pragma once

#include "appliers/request/merge.h"
#include "manifest/findings.h"

// What goes wrong only in a client-side apply.
namespace preroll::appliers {

/// Reports an object that is too large to be copied into its last-applied annotation.
void checkAnnotationSize(Findings& findings);

void reportLost(const LostItem& lost, Findings& findings);

}  // namespace preroll::appliers
