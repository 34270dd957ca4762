#pragma once

#include <span>

#include "api/server.h"
#include "manifest/findings.h"

namespace preroll::validate {

/// Reports a field's CEL expression if the server cannot compile it with those variables. Types are not checked.
void checkExpression(const Field& field, std::span<const std::string_view> variables, const api::Server& server,
                     Findings& findings);

/// The same for a place where the server declares more than preroll knows.
void checkExpressionSyntax(const Field& field, Findings& findings);

/// The expressions of an admission policy or a webhook configuration. Any other object is passed over.
void checkAdmissionExpressions(const api::Server& server, Findings& findings);

}  // namespace preroll::validate
