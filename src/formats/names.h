#pragma once

#include <cstddef>
#include <string_view>

#include "diagnostics/rule_id.h"
#include "support/text.h"

namespace preroll::formats {

/// A rule for the text of a name, key or path.
struct Format {
  bool (*fitsCharacters)(std::string_view text);
  std::size_t maxLength;
  RuleId rule;            ///< The id that a finding gets.
  std::string_view noun;  ///< Completes "... is not".
  std::string_view help;

  bool fits(std::string_view text) const { return text.size() <= maxLength && fitsCharacters(text); }
};

extern const Format dnsLabel;
extern const Format letterFirstLabel;
extern const Format subdomain;
extern const Format wildcardDomain;
extern const Format searchDomain;
extern const Format qualifiedName;
extern const Format labelKey;
extern const Format labelValue;
extern const Format annotationKey;
extern const Format pathSegment;
extern const Format domainPrefixedPath;
extern const Format portName;
extern const Format dataKey;
extern const Format envName;
extern const Format relaxedEnvName;
extern const Format identifier;
extern const Format headerName;
extern const Format sysctlName;
extern const Format driverName;
extern const Format provisionerName;
extern const Format pathWithoutBacksteps;
extern const Format relativePath;
extern const Format volumeFilePath;
extern const Format absolutePath;

/// Whether `fits` holds for every part between separators, empty parts included. Allocates nothing.
template <typename Predicate>
bool allParts(std::string_view text, char separator, Predicate fits) {
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    if (!fits(text.substr(0, end))) return false;
    text.remove_prefix(end + 1);
  }
  return fits(text);
}

}  // namespace preroll::formats
