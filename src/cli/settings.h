#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "plan/planner.h"
#include "report/report.h"
#include "sources/input.h"

namespace preroll::cli {

enum class Command { lint, plan, simulate, explain, completion };
enum class Colour { automatic, always, never };

struct ReportFile {
  report::Format format;
  std::string path;
};

/// What a declared target sets for itself.
struct TargetOverrides {
  std::optional<api::Version> version;
  plan::Gates gates;
};

/// The configuration with the flags laid over it.
struct Settings {
  sources::LoadOptions load;
  std::vector<TargetOverrides> overrides;  ///< One for each of `load.targets`.
  std::vector<std::string> schemas;
  plan::Options plan;
  plan::Gates gates;

  std::optional<std::string> from;
  std::optional<std::string> base;
  bool live = false;
  sources::KubectlOptions kubectl;

  std::map<std::string, std::optional<Severity>, std::less<>> severities;  ///< By rule; nothing means off.
  Severity failOn = Severity::error;
  bool allowEmpty = false;

  report::Format format = report::Format::text;
  std::vector<ReportFile> reportFiles;
  report::Style style;
  Colour colour = Colour::automatic;
  unsigned jobs = 0;

  /// Nothing if the rule is off.
  std::optional<Severity> severityOf(std::string_view rule, Severity reported) const;
};

}  // namespace preroll::cli
