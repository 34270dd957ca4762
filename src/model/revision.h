#pragma once

#include <cstdint>

namespace preroll::model {

/// Revisions count from 1, as `kubectl rollout history` shows them.
using Revision = std::int64_t;

}  // namespace preroll::model
