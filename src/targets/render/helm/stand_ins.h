#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "manifest/target.h"

// `helm template` knows no cluster: `lookup` finds nothing, the revision is 1, and every API that Helm has heard of is
// served. So a staged chart's templates are made to ask a prelude instead, which is written anew for each render.
namespace preroll::targets {

/// The template with stand-ins for `lookup`, `now` and `.Capabilities.APIVersions`. Every line keeps its number.
std::string withStandIns(std::string_view text);

/// Whether a template, or a value that may be one, can give other text on the next upgrade.
bool mayVary(std::string_view text);

/// Whether it can give other text for an upgrade than for a first install, apart from what `mayVary` finds.
bool mayTellUpgrade(std::string_view text);

/// What one render is to take for the world around it.
struct Occasion {
  std::int64_t revision = 1;
  int tick = 0;  ///< Renders of different ticks see different times of today, so that `now` changes without chance.
  std::vector<const Object*> inCluster;  ///< What `lookup` finds.
  std::vector<std::string> apis;         ///< The last entries of Helm's list, which are the only ones that count.
};

/// Where the prelude goes in the chart. Helm renders the deepest template first.
std::string preludePath();

std::string preludeFor(const Occasion& occasion, const Release& release);

/// The major version of the Helm that made this output; 0 if it does not say.
int helmVersionIn(std::string_view output);

}  // namespace preroll::targets
