#pragma once

namespace preroll::cli {

/// The whole program. Gives its exit status.
int run(int argc, const char* const* argv);

}  // namespace preroll::cli
