#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "plan/planner.h"
#include "report/report.h"
#include "system/kubectl.h"
#include "targets/options.h"

namespace preroll::config {

enum class Command { lint, plan, simulate, explain, completion, snapshot };
enum class Colour { automatic, always, never };

struct ReportFile {
  report::Format format;
  std::string path;
};

/// Nothing means off.
using RuleLevels = std::map<RuleId, std::optional<Severity>>;

/// What a declared target sets for itself.
struct TargetOverrides {
  std::optional<api::Version> version;
  plan::Gates gates;
  RuleLevels severities;  ///< With the general ones.
};

struct Option;

struct GivenFlag {
  const Option* option;
  std::string value;
};

/// What to do: the configuration with the flags laid over it.
struct Settings {
  Command command = Command::lint;
  std::vector<std::string> paths;  ///< For `simulate`, the scenario.
  std::optional<std::string> configurationFile;
  std::vector<GivenFlag> flags;      ///< Applied already, and kept to lay over another revision's configuration.
  std::vector<std::string> remarks;  ///< What the user may take for a setting, and has no effect.

  targets::LoadOptions load;
  std::vector<TargetOverrides> overrides;  ///< One for each of `load.targets`.
  std::vector<std::string> schemas;
  plan::Options plan;
  bool isVersionGiven = false;  ///< If not, --live takes it from the server.
  plan::Gates gates;

  std::optional<std::string> from;
  std::optional<std::string> base;
  bool live = false;
  Kubectl kubectl;

  RuleLevels severities;
  Severity failOn = Severity::error;
  bool allowEmpty = false;
  bool onlyNew = false;

  report::Format format = report::Format::text;
  std::vector<ReportFile> reportFiles;
  report::Style style;
  Colour colour = Colour::automatic;
  unsigned jobs = 0;

  /// The gates of the declared target with that index, or of any other: its own, and else the general ones.
  plan::Gates gatesOf(std::optional<std::size_t> declared) const {
    const plan::Gates own = declared ? overrides[*declared].gates : plan::Gates();
    return {.minAvailable = own.minAvailable ? own.minAvailable : gates.minAvailable,
            .maxPods = own.maxPods ? own.maxPods : gates.maxPods,
            .maxDuration = own.maxDuration ? own.maxDuration : gates.maxDuration};
  }
};

}  // namespace preroll::config
