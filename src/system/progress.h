#pragma once

#include <atomic>
#include <cstddef>
#include <string_view>
#include <thread>

namespace preroll {

/// One line on standard error that counts finished work. It appears once the program has run for a second, and is
/// erased with this object.
class Progress {
 public:
  /// `activity` must outlive this object.
  Progress(bool shown, std::string_view activity, std::size_t total, std::size_t done = 0);

  void advance() { done_.fetch_add(1, std::memory_order_relaxed); }

 private:
  std::atomic<std::size_t> done_;
  std::jthread painter_;
};

}  // namespace preroll
