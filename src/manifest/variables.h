#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

// Text that another tool fills in before a manifest is applied, such as Flux's `${NAME}`.
namespace preroll {

using Variables = std::map<std::string, std::string, std::less<>>;

/// `$${NAME}` is an escape, and a `${` that is never closed is plain text.
bool hasVariable(std::string_view text);

/// The name in the first `${NAME}` or `${NAME:=default}`; empty if there is none.
std::string_view variableIn(std::string_view text);

/// Whether the text has variables and nothing else but white space, so that it could become any YAML value.
bool isOnlyVariables(std::string_view text);

/// The text with its variables left out: the shortest that it can become.
std::string withoutVariables(std::string_view text);

/// Whether some values of their variables could make two texts the same.
bool couldBeEqual(std::string_view a, std::string_view b);

/// Whether the text has variables, and `fits` holds for it with some of the `fillers` in their places. The fillers must
/// cover every way in which a variable could complete a value that fits.
bool couldFit(std::string_view text, std::initializer_list<std::string_view> fillers,
              const std::function<bool(std::string_view)>& fits);

/// Replaces `${NAME}`, `${NAME:=default}` and `${NAME:-default}`, where NAME has a value.
std::string substituted(std::string_view text, const Variables& values);

/// Whether a name may stand for another in any tool's syntax: `$NAME`, `{{name}}`, `<name>`.
bool hasPlaceholder(std::string_view text);

}  // namespace preroll
