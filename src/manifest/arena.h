#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

namespace preroll {

/// Memory for trees, freed all at once. Not for sharing between threads.
class Arena {
 public:
  /// `expectedBytes` sizes the first block.
  explicit Arena(std::size_t expectedBytes = 4096) : blockBytes_(expectedBytes) {}

  /// Aligned for a pointer.
  void* allocate(std::size_t bytes);
  std::string_view copy(std::string_view text);

 private:
  void grow(std::size_t bytes);

  // Nodes fill a block from its start and text from its end, so text needs no padding.
  std::vector<std::unique_ptr<char[]>> blocks_;
  char* low_ = nullptr;
  char* high_ = nullptr;
  std::size_t blockBytes_;
};

}  // namespace preroll
