#pragma once

#include <map>
#include <string>
#include <string_view>

// Text that another tool fills in before a manifest is applied, such as Flux's `${NAME}`.
namespace preroll {

using Variables = std::map<std::string, std::string, std::less<>>;

bool hasVariable(std::string_view text);

/// The name in the first `${NAME}` or `${NAME:=default}`; empty if there is none.
std::string_view variableIn(std::string_view text);

/// Replaces `${NAME}`, `${NAME:=default}` and `${NAME:-default}`, where NAME has a value. `$${NAME}` is an escape.
std::string substituted(std::string_view text, const Variables& values);

/// Whether a name may stand for another in any tool's syntax: `$NAME`, `{{name}}`, `<name>`.
bool hasPlaceholder(std::string_view text);

}  // namespace preroll
