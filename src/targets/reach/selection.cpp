#include "targets/reach/selection.h"

namespace preroll::targets {

const Reading* Selection::read(std::string_view text) {
  const std::size_t digest = std::hash<std::string_view>()(text);
  const std::scoped_lock lock(mutex_);
  const auto known = readings_.find(digest);
  return &(known != readings_.end() ? known : readings_.try_emplace(digest, std::string(text)).first)->second;
}

void Selection::require(const std::string& target, Outline outline) const {
  const bool isParent = wantsParents && (outline.hasUnseenPart || outline.mayLeadOn());
  if (!isParent && !wanted.contains(target)) throw LeftOut(std::move(outline));
}

}  // namespace preroll::targets
