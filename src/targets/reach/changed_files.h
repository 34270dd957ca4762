#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "system/git.h"

namespace preroll::targets {

/// How the working tree differs from a commit, judged by the text of its files alone.
struct ChangedFiles {
  /// How far the change may reach. Each includes those before it.
  enum class Extent : std::uint8_t {
    nothing,     ///< No target reads a file that has changed.
    looseFiles,  ///< Files that are judged by themselves, or that nothing applies.
    targets,     ///< Files that an overlay, a chart, Flux or Argo CD may read.
    everything,  ///< It cannot be told from the files that a target names.
  };

  Extent extent = Extent::nothing;
  std::vector<std::string> paths;  ///< Absolute.
  /// The folders and archives of charts on either side, as the user would spell them.
  std::vector<std::string> charts;
  bool hasSubmodules = false;
};

/// `entries` are the commit's. `named` are the real paths of the files and folders that the run was given.
ChangedFiles changedFiles(const Git& git, const std::string& commit, const std::vector<GitEntry>& entries,
                          const std::vector<std::string>& named);

}  // namespace preroll::targets
