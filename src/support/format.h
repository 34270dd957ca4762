#pragma once

// fmt::format lives in the light header up to fmt 10, and only in the full one after.
#if __has_include(<fmt/base.h>)
#include <fmt/format.h>
#else
#include <fmt/core.h>
#endif
