#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "targets/discovery/walk.h"
#include "targets/render/render.h"

namespace preroll::targets {

/// Files that are applied as they are.
struct PlainGroup {
  std::vector<FoundFile> files;
  TargetSpec spec;
  std::optional<std::size_t> declared;
  bool isPart = false;  ///< Only some of that declared target was asked for.
};

/// What there is to read and to render. Each file is in one part of it.
struct Discovery {
  std::vector<PlainGroup> plain;
  std::vector<RenderJob> jobs;
  std::vector<Skipped> skipped;
  std::vector<std::string> bases;
  std::set<std::string, std::less<>> kustomizationFolders;
  std::size_t renderedFiles = 0;    ///< Those that kustomize reads.
  std::vector<std::string> walked;  ///< The folders that were asked for.
  bool sawFolder = false;
  std::string folder;  ///< The folder that was asked for, if just one.
};

/// In a copy of a revision, a path that is not there holds nothing.
Discovery discover(const Tree& tree, const std::vector<std::string>& paths, const LoadOptions& options);

}  // namespace preroll::targets
