#include "validate/server/entry_index.h"

namespace preroll::validate::server {

const Node* EntryIndex::find(const EntryKey& key) const {
  for (std::size_t i = 0; i < size_; ++i) {
    if (first_[i].first == key) return first_[i].second;
  }
  const auto found = rest_.find(key);
  return found == rest_.end() ? nullptr : found->second;
}

const Node* EntryIndex::add(const EntryKey& key, const Node& entry) {
  if (const Node* earlier = find(key)) return earlier;
  if (size_ < first_.size()) {
    first_[size_++] = {key, &entry};
  } else {
    rest_.emplace(key, &entry);
  }
  return nullptr;
}

}  // namespace preroll::validate::server
