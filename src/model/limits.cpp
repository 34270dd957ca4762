#include "model/limits.h"

#include <algorithm>
#include <limits>

namespace preroll::model {

namespace {

constexpr Count unlimited = std::numeric_limits<Count>::max();

/// A broken pod was placed and admitted, so it keeps its share.
Count heldBy(Pod pod, const Limit& limit) {
  const bool started = pod.health == Health::available || pod.health == Health::broken;
  return started ? limit.heldBy(pod.podTemplate) : 0;
}

}  // namespace

Count usageOf(const Limit& limit, const State& state) {
  __int128 used = 0;
  for (const Group& group : state.groups) {
    used += (static_cast<__int128>(heldBy(group.pod, limit)) + heldBy(group.surge, limit)) * group.count;
  }
  return static_cast<Count>(std::min<__int128>(used, unlimited));
}

Count roomIn(const Limit& limit, const State& state, Pod neighbour) {
  const Count used = limit.perNode ? heldBy(neighbour, limit) : usageOf(limit, state);
  const __int128 spare = static_cast<__int128>(limit.capacity) - used - limit.need;
  if (spare < 0) return 0;
  const Count each = limit.perNode ? 0 : heldBy({limit.podTemplate, Health::available}, limit);
  return each == 0 ? unlimited : static_cast<Count>(std::min<__int128>(spare / each + 1, unlimited));
}

}  // namespace preroll::model
