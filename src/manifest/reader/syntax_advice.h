#pragma once

#include <string_view>

#include "manifest/reader/passage.h"

namespace preroll {

/// An error as libyaml states it: what it met, and what it was reading.
struct ParserComplaint {
  std::string_view problem;
  Position position;
  std::string_view context;
  Position contextPosition;
};

/// The same error in terms of the likely mistake, at the place to mend.
Remark adviseOnSyntax(const Passage& passage, const ParserComplaint& complaint);

}  // namespace preroll
