#include "targets/sources/glob.h"

#include <re2/re2.h>

#include "system/paths.h"

namespace preroll::targets {
namespace {

std::string expressionOfGlob(std::string_view glob, Glob::Star star) {
  const std::string one = star == Glob::Star::withinName ? "[^/]" : ".";
  std::string expression;
  int openBraces = 0;
  while (!glob.empty()) {
    std::size_t used = 1;
    const char next = glob.front();
    if (glob.starts_with("**")) {
      const bool mayBeNoFolder = glob.starts_with("**/") && star == Glob::Star::withinName;
      expression += mayBeNoFolder ? "(?:.*/)?" : ".*";
      used = mayBeNoFolder ? 3 : 2;
    } else if (next == '*' || next == '?') {
      expression += next == '*' ? one + '*' : one;
    } else if (next == '[' && glob.find(']') != std::string_view::npos) {
      used = glob.find(']') + 1;
      expression += glob.starts_with("[!") ? "[^" + std::string(glob.substr(2, used - 2)) : glob.substr(0, used);
    } else if (next == '{') {
      ++openBraces;
      expression += "(?:";
    } else if (openBraces > 0 && (next == ',' || next == '}')) {
      openBraces -= next == '}' ? 1 : 0;
      expression += next == ',' ? '|' : ')';
    } else {
      used = next == '\\' && glob.size() > 1 ? 2 : 1;
      expression += RE2::QuoteMeta(std::string(1, glob[used - 1]));
    }
    glob.remove_prefix(used);
  }
  return expression;
}

}  // namespace

Glob::Glob(std::string_view pattern, Star star)
    : expression_(std::make_shared<RE2>(expressionOfGlob(pattern, star), RE2::Quiet)),
      folder_(parentOf(pattern.substr(0, pattern.find_first_of("*?[{\\")))) {}

bool Glob::matches(const std::string& path) const { return RE2::FullMatch(path, *expression_); }

}  // namespace preroll::targets
