// Debian ships fmt without an archive, and its header-only mode would compile the formatter into every file. This
// compiles it once: naming the function behind fmt::format makes the compiler emit it for the other files to call.

#define FMT_HEADER_ONLY
#include <fmt/format.h>

std::string (*emittedFormatter)(fmt::string_view, fmt::format_args) = &fmt::vformat;
