#include "manifest/arena.h"

#include <algorithm>
#include <cstring>

namespace preroll {

void* Arena::allocate(std::size_t bytes) {
  bytes = (bytes + alignof(void*) - 1) / alignof(void*) * alignof(void*);
  if (static_cast<std::size_t>(high_ - low_) < bytes) grow(bytes);
  low_ += bytes;
  return low_ - bytes;
}

std::string_view Arena::copy(std::string_view text) {
  if (text.empty()) return {};
  if (static_cast<std::size_t>(high_ - low_) < text.size()) grow(text.size());
  high_ -= text.size();
  std::memcpy(high_, text.data(), text.size());
  return {high_, text.size()};
}

void Arena::grow(std::size_t bytes) {
  // Later blocks start small, since the first was sized to fit, and grow with their number.
  const std::size_t usual =
      blocks_.empty() ? blockBytes_ : std::max<std::size_t>(blockBytes_ / 8, 512) * blocks_.size();
  const std::size_t size = std::max(bytes, std::min<std::size_t>(usual, std::size_t{4} << 20));
  blocks_.push_back(std::make_unique_for_overwrite<char[]>(size));
  low_ = blocks_.back().get();
  high_ = low_ + size;
}

}  // namespace preroll
