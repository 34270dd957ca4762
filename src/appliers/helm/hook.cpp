#include "appliers/helm/hook.h"

#include <algorithm>
#include <limits>

#include "support/text.h"

namespace preroll::appliers {

bool listsAny(const Field& annotation, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(split(annotation.string(), ','), [&](std::string_view item) {
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return lowercase(trimmed(item)) == lowercase(word); });
  });
}

std::int32_t weightIn(const Field& annotation) {
  using Limits = std::numeric_limits<std::int32_t>;
  return static_cast<std::int32_t>(
      std::clamp<std::int64_t>(parseInteger(annotation.string()).value_or(0), Limits::min(), Limits::max()));
}

}  // namespace preroll::appliers
