#pragma once

#include <string>
#include <vector>

#include "targets/discovery/patterns.h"
#include "targets/side.h"
#include "targets/tree.h"

namespace preroll::targets {

struct FoundFile {
  std::string path;
  std::string onDisk;  ///< Empty where it is `path`.
  bool named = false;  ///< On the command line: it is judged as `kubectl apply -f` would, and never skipped.
};

/// What folders hold, in order of name.
struct Listing {
  std::vector<FoundFile> files;             ///< YAML and JSON.
  std::vector<std::string> kustomizations;  ///< Their files.
  std::vector<std::string> charts;          ///< Their folders, which are not entered.
  std::vector<Skipped> skipped;
};

bool isKustomizationName(std::string_view name);
bool isDataFileName(std::string_view name);

/// The folder at or above an absolute path that holds `.git`; empty if there is none.
std::string repositoryAround(std::string_view path);

/// Adds what is below `folder`, but for what git ignores and `exclude` matches. Costs no system call for a file.
void walk(const std::string& folder, const Tree& tree, const Patterns& exclude, Listing& listing);

}  // namespace preroll::targets
