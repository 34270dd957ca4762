#include "targets/gap.h"

#include <algorithm>
#include <array>

#include "manifest/object.h"
#include "support/text.h"

namespace preroll::targets {

namespace {

constexpr std::array<std::string_view, 5> limitingKinds = {"HorizontalPodAutoscaler", "ScaledObject", "ResourceQuota",
                                                           "LimitRange", "PersistentVolumeClaim"};

}  // namespace

bool bearsOnPods(std::string_view kind) { return isAmong(kind, workloadKinds) || isAmong(kind, limitingKinds); }

bool mayBearOnPods(std::string_view text) {
  const auto isMentioned = [&](std::string_view kind) { return contains(text, kind); };
  const auto leavesKindOpen = [](std::string_view line) {
    return line.starts_with("kind:") && line.find_first_of("{$") != std::string_view::npos;
  };
  return std::ranges::any_of(workloadKinds, isMentioned) || std::ranges::any_of(limitingKinds, isMentioned) ||
         std::ranges::any_of(split(text, '\n'), leavesKindOpen);
}

}  // namespace preroll::targets
