#include "targets/render/render_cache.h"

#include <utility>

namespace preroll::targets {

std::string RenderCache::outputOf(std::string_view inputs, const std::function<std::string()>& render,
                                  std::string_view place) {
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

Manifest RenderCache::manifestOf(std::string name, std::string output) {
  const std::pair key(output.size(), std::hash<std::string>()(output));
  std::unique_lock lock(mutex_);
  auto known = parsed_.find(key);
  if (known == parsed_.end()) {
    lock.unlock();
    Manifest parsed = parseDocuments(name, std::move(output));
    lock.lock();
    known = parsed_.try_emplace(key, std::move(parsed)).first;
  }
  const Manifest& shared = known->second;
  lock.unlock();

  Manifest manifest{.source = std::make_unique<Source>(std::move(name), *shared.source),
                    .diagnostics = shared.diagnostics,
                    .broken = shared.broken};
  Arena& arena = manifest.arenas.emplace_back();
  for (const Node* document : shared.documents) manifest.documents.push_back(document->storedIn(arena));
  collectAllObjects(manifest);
  for (Diagnostic& diagnostic : manifest.diagnostics) diagnostic.location = {.file = manifest.source->name()};
  return manifest;
}

}  // namespace preroll::targets
