#pragma once

#include <map>
#include <string>
#include <string_view>

#include "diagnostics/diagnostic.h"

namespace preroll {

/// Gives each finding of a run a name that stays the same when its lines move, and in every build.
class Fingerprints {
 public:
  /// `check` is its rule's id. Findings that are alike are told apart by the order in which they are asked for.
  std::string next(std::string_view check, const Diagnostic& diagnostic);

 private:
  std::map<std::string, int> seen_;
};

}  // namespace preroll
