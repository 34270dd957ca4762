#pragma once

#include <functional>
#include <map>

#include "targets/side.h"

namespace preroll::targets {

/// How admission ties a changed object to the targets of its cluster that have not been rendered.
class AdmissionLinks {
 public:
  using Test = std::function<bool(const Target& target, const Outline& outline)>;

  /// The side's targets that were rendered tell which clusters judge anything at all.
  explicit AdmissionLinks(const Side& after);

  /// For the targets that may hold what judges the object or its pods. What was asked before is not asked again.
  std::vector<Test> judgesOf(const Object& object, const Target& target);
  /// For those whose objects it may judge. Empty if there are none.
  Test subjectsOf(const Object& object, const Target& target) const;

 private:
  struct Judges {
    std::vector<const Object*> policies;
    bool hasOthers = false;  ///< A LimitRange, a quota or a Pod Security level.
  };
  Judges judgesFor(const Target& target) const;

  std::map<std::string_view, Judges> clusters_;
  std::set<std::tuple<std::string_view, std::string, std::string>> asked_;  ///< Where, and for what.
};

}  // namespace preroll::targets
