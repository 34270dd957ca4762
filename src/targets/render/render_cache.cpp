#include "targets/render/render_cache.h"

#include <utility>

namespace preroll::targets {

std::string RenderCache::outputOf(std::string_view inputs, const std::function<std::string()>& render, std::string_view place) {
  std::unique_lock all(mutex_);
  Entry& entry = entries_[{inputs.size(), std::hash<std::string_view>()(inputs)}];
  all.unlock();

  const std::scoped_lock own(entry.mutex);
  if (!std::exchange(entry.isDone, true) || (entry.failure && entry.place != place)) {
    entry.place = place;
    entry.failure = nullptr;
    try {
      entry.output = render();
    } catch (...) {
      entry.failure = std::current_exception();
    }
  }
  if (entry.failure) std::rethrow_exception(entry.failure);
  return entry.output;
}

}  // namespace preroll::targets
