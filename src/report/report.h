#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/diagnostic.h"
#include "plan/object_change.h"

namespace preroll::report {

enum class Command { lint, plan, simulate };
enum class Format { text, json, sarif, junit, github, gitlab, markdown };

std::optional<Format> formatNamed(std::string_view name);

struct SkippedFile {
  std::string path;
  std::string reason;
};

/// All that a run found.
struct Report {
  std::shared_ptr<const void> inputs;  ///< Held so that a program about to exit need not wait for them to be freed.
  Command command = Command::lint;
  std::string toolVersion;
  std::string kubernetesVersion;
  Diagnostics diagnostics;  ///< Sorted.
  std::vector<plan::Plan> plans;
  std::optional<std::vector<plan::ObjectChange>> changes;  ///< Only of a plan with an old side.
  std::vector<std::string> remarks;  ///< For standard error: what the user may take for a setting, and had no effect.
  std::vector<SkippedFile> skipped;
  std::vector<std::string> failures;  ///< Targets that could not be rendered, each with why.
  bool judgesChange = false;          ///< It compares two sides, and is no undo.
  std::size_t files = 0;
  std::size_t objects = 0;
  std::size_t leftOut = 0;   ///< Targets that were not rendered, since the change cannot reach them.
  bool isUntouched = false;  ///< Nothing was checked, since no target reads a file that has changed.
  Severity failOn = Severity::error;
};

struct Style {
  bool colour = false;
  bool allSteps = false;               ///< Do not fold long rollouts.
  bool verbose = false;                ///< List old findings, and each skipped file with why.
  bool summary = false;                ///< A line for each change and finding.
  std::string_view afterField = "  ";  ///< Between a field and its values. Markdown would close up two spaces.
  /// For the formats whose hosts match a path to a file of the repository.
  std::string (*pathInRepository)(const std::string&) = [](const std::string& path) { return path; };
};

std::string render(const Report& report, Format format, const Style& style);

}  // namespace preroll::report
