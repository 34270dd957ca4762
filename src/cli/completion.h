#pragma once

#include <string>
#include <string_view>

namespace preroll::cli {

/// The completion script for bash, zsh or fish. Throws Failure for another shell.
std::string completionScript(std::string_view shell);

}  // namespace preroll::cli
