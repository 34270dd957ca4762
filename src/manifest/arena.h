#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

namespace preroll {

/// Memory for trees, freed all at once. Not for sharing between threads.
class Arena {
 public:
  Arena() = default;
  /// For trees that last as long as the run. `expectedBytes` sizes the first block. Such arenas share large slabs, and
  /// a slab is freed only with the last of them.
  explicit Arena(std::size_t expectedBytes) : blockBytes_(expectedBytes), isLasting_(true) {}

  /// Aligned for a pointer.
  void* allocate(std::size_t bytes);
  std::string_view copy(std::string_view text);

 private:
  void grow(std::size_t bytes);

  // Nodes fill a block from its start and text from its end, so text needs no padding.
  std::vector<std::shared_ptr<char[]>> blocks_;
  char* low_ = nullptr;
  char* high_ = nullptr;
  std::size_t blockBytes_ = 4096;
  bool isLasting_ = false;
};

}  // namespace preroll
