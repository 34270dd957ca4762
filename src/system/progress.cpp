#include "system/progress.h"

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>

#include "support/format.h"

namespace preroll {

Progress::Progress(bool shown, std::string_view activity, std::size_t total, std::size_t done) : done_(done) {
  using std::chrono::steady_clock;
  static const steady_clock::time_point firstPaint = steady_clock::now() + std::chrono::seconds(1);
  if (!shown || total == 0) return;
  painter_ = std::jthread([this, activity, total](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    bool painted = false;
    for (auto next = firstPaint;; next = steady_clock::now() + std::chrono::milliseconds(100)) {
      if (sleeper.wait_until(lock, stop, next, [&] { return stop.stop_requested(); })) break;
      std::fputs(fmt::format("\r{} {}/{}\x1b[K", activity, done_.load(), total).c_str(), stderr);
      painted = true;
    }
    if (painted) std::fputs("\r\x1b[K", stderr);
  });
}

}  // namespace preroll
