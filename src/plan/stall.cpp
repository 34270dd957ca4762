#include "plan/plan.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::plan {

std::string stallAsText(const Stall& stall, Count replicas) {
  return fmt::format("with {} of {} available{}, because {}", stall.available, counted(replicas, "pod"),
                     stall.limit && stall.step > 0 ? fmt::format(" at step {}", stall.step) : "", stall.reason);
}

std::string PossibleStall::text(Count replicas) const {
  if (!stall)
    return "whether every pod finds a node could not be decided, as the scheduler has too many choices to try";
  return fmt::format("{}, it stalls {}", condition, stallAsText(*stall, replicas));
}

std::string Fix::text(Count replicas) const {
  if (minAvailable == 0) return edit + ": then it completes, though for a time no pod is available";
  return fmt::format("{}: then it completes, with at least {} of {} available", edit, minAvailable,
                     counted(replicas, "pod"));
}

}  // namespace preroll::plan
