#pragma once

#include <span>

#include "admission/request.h"

namespace preroll::admission {

// `ranges` are the LimitRanges of the object's namespace, as the server stores them.

/// Gives the admitted Pod's containers the default requests and limits that they lack.
void fillInResources(std::span<const Object> ranges, Answer& answer, Arena& arena);

/// Holds the admitted Pod or claim against the bounds and ratios.
void checkLimitRanges(std::span<const Object> ranges, Answer& answer);

}  // namespace preroll::admission
