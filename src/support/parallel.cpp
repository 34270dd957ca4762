#include "support/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace preroll {
namespace {

std::atomic<unsigned> jobLimit{0};
std::atomic<unsigned> extraThreads{0};

bool reserveThread() {
  if (jobLimit == 0) jobLimit = std::max(1U, std::thread::hardware_concurrency());
  unsigned running = extraThreads;
  while (running + 1 < jobLimit) {
    if (extraThreads.compare_exchange_weak(running, running + 1)) return true;
  }
  return false;
}

}  // namespace

void setJobs(unsigned jobs) { jobLimit = jobs; }

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work, std::size_t grain) {
  std::atomic<std::size_t> next{0};
  std::mutex failureMutex;
  std::exception_ptr failure;
  std::size_t failedAt = count;

  const auto drain = [&] {
    for (std::size_t first = next.fetch_add(grain); first < count; first = next.fetch_add(grain)) {
      for (std::size_t index = first; index < std::min(count, first + grain); ++index) {
        try {
          work(index);
        } catch (...) {
          next = count;
          const std::scoped_lock lock(failureMutex);
          if (index < failedAt) {
            failedAt = index;
            failure = std::current_exception();
          }
          return;
        }
      }
    }
  };
  {
    std::vector<std::jthread> threads;
    while ((threads.size() + 1) * grain < count && reserveThread()) {
      try {
        threads.emplace_back([&] {
          drain();
          --extraThreads;
        });
      } catch (const std::system_error&) {
        --extraThreads;  // A cap on memory or processes leaves the work to the threads that there are.
        break;
      }
    }
    drain();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace preroll
