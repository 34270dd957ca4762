#pragma once

#include <string>
#include <string_view>

namespace preroll {

// Both throw Failure if the text cannot be written.

void writeStandardOutput(std::string_view text);

/// Leaves the whole text at `path`, or else what was there before.
void writeReportFile(const std::string& path, std::string_view text);

}  // namespace preroll
