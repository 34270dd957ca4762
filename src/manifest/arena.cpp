#include "manifest/arena.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <new>

namespace preroll {
namespace {

constexpr std::size_t hugePageBytes = std::size_t{2} << 20;

std::size_t roundedUp(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) / unit * unit; }

std::shared_ptr<char[]> newSlab(std::size_t bytes) {
  if (bytes < hugePageBytes) return std::make_shared_for_overwrite<char[]>(bytes);
  constexpr std::align_val_t alignment{hugePageBytes};
  auto* slab = static_cast<char*>(::operator new(bytes, alignment));
  madvise(slab, bytes, MADV_HUGEPAGE);  // Only a hint, so a refusal changes nothing.
  return {slab, [](char* memory) { ::operator delete(memory, alignment); }};
}

/// A large run spends a tenth of its time on page faults, unless it has huge pages. Clearing one would slow a small
/// run, so each thread's slabs start small and grow.
std::shared_ptr<char[]> cutFromSlab(std::size_t bytes) {
  thread_local std::shared_ptr<char[]> slab;
  thread_local std::size_t size = 0;
  thread_local std::size_t used = 0;
  bytes = roundedUp(bytes, alignof(void*));
  if (slab == nullptr || used + bytes > size) {
    const std::size_t next = std::max(bytes, std::clamp(size * 4, hugePageBytes / 32, hugePageBytes * 4));
    slab = newSlab(next);
    size = next;
    used = 0;
  }
  used += bytes;
  return {slab, slab.get() + used - bytes};
}

}  // namespace

void* Arena::allocate(std::size_t bytes) {
  bytes = roundedUp(bytes, alignof(void*));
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
  blocks_.push_back(isLasting_ ? cutFromSlab(size) : std::make_shared_for_overwrite<char[]>(size));
  low_ = blocks_.back().get();
  high_ = low_ + size;
}

}  // namespace preroll
