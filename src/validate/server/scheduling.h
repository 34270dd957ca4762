#pragma once

#include "validate/server/checker.h"

namespace preroll::validate::server {

/// Node selector, affinity, tolerations, topology spread and scheduling gates.
void checkPodScheduling(Checker& check, const Field& podSpec);

/// A selector with `nodeSelectorTerms`.
void checkNodeSelector(Checker& check, const Field& selector);
void checkTolerations(Checker& check, const Field& tolerations);
bool checkTaintEffect(Checker& check, const Field& effect, Presence presence);
void checkPreemptionPolicy(Checker& check, const Field& policy);

}  // namespace preroll::validate::server
