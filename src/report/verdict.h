#pragma once

#include <string>
#include <vector>

#include "report/report.h"

namespace preroll::report {

/// The lines that a report starts with, five at most. Not escaped.
struct Verdict {
  struct Line {
    std::string_view label;
    std::string text;
  };

  bool passes = true;
  std::string outcome;  ///< "Fails, with 1 new error."
  /// What is refused, what is at risk, what rolls and what was not followed, where there is any.
  std::vector<Line> lines;
};

Verdict verdictOn(const Report& report);

}  // namespace preroll::report
