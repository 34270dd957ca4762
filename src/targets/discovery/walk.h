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

inline constexpr std::string_view ignoredByGit = "ignored by git";
inline constexpr std::string_view notRegular = "not a regular file";

/// What a walk looks for. Only the first tells charts and kustomizations from other files.
enum class Walk {
  manifests,
  anyFile,     ///< Whatever it is called.
  anyEntry,    ///< The same, but a link counts as a file and is never followed.
  ignoredToo,  ///< YAML and JSON, also where git ignores it.
  everything,  ///< Any file, also where git ignores it.
};

/// Adds what is below `folder`, but for what git ignores and `exclude` matches. Costs no system call for a file.
void walk(const std::string& folder, const Tree& tree, const Patterns& exclude, Listing& listing,
          Walk wanted = Walk::manifests);

/// Every YAML and JSON file at or below `path`, in order of name.
std::vector<std::string> listDataFiles(const std::string& path);

}  // namespace preroll::targets
