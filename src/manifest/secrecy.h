#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/diagnostic.h"
#include "manifest/node.h"

// The one place that decides what is secret. Every answer errs towards yes, because a Secret that is misspelt,
// mis-indented or cut in two still has values to hide.
namespace preroll {

struct Object;

/// Whether a tree is a Secret, or a list that has one.
bool holdsSecret(const Node& root);

/// Both ends are included.
struct LineRange {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

/// The lines of a file that may show a Secret's values, in order. This goes by the text alone, so it also works on a
/// template and on a file that does not parse.
std::vector<LineRange> secretLines(std::string_view text);

/// The message with "…" in place of everything that it quotes, except the names of a Secret's fields.
std::string withoutQuotedText(std::string_view message);

/// Takes a Secret's own text out of the findings about it. Keys go too, since a mis-indented value becomes a key.
class Redactor {
 public:
  /// Does nothing unless the object is secret.
  void redact(Diagnostic& finding, const Object& object);

 private:
  std::string ownText_;  ///< Every key and value of the object in lower case, gathered at the first finding.
};

/// A Secret's name or kind as it may be shown: a line that is indented too far joins the value above it.
inline std::string_view firstWord(std::string_view text) { return text.substr(0, text.find_first_of(" \t\r\n")); }

}  // namespace preroll
