#pragma once

#include <cstddef>
#include <functional>

namespace preroll {

/// Sets how many threads the whole program may use; 0 means one a core.
void setJobs(unsigned jobs);

/// Calls `work` once for each index below `count`, on as many threads as are free; calls may nest. Work keeps its
/// results by index, so that their order does not depend on the threads. If calls throw, the exception of the lowest
/// index is rethrown. Indices are handed out `grain` at a time, so a count below it starts no thread.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work, std::size_t grain = 1);

}  // namespace preroll
