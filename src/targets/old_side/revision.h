#pragma once

#include <optional>
#include <string>
#include <vector>

#include "system/cleanup.h"
#include "system/git.h"
#include "targets/discovery/discovery.h"
#include "targets/discovery/scope.h"
#include "targets/options.h"
#include "targets/reach/changed_files.h"
#include "targets/side.h"

namespace preroll::targets {

/// The merge base of HEAD and a revision, as the old side of a run. Everything here throws Failure where it cannot do
/// the job.
class Revision {
 public:
  /// `paths` and `options` are those of the new side, and must outlive this.
  Revision(const std::string& revision, const std::vector<std::string>& paths, const LoadOptions& options);

  /// What a file of the working tree held then; nothing if it was not in the repository.
  std::optional<std::string> textOf(const std::string& path) const;

  /// How the working tree differs from it.
  ChangedFiles changedFiles() const;

  /// Writes the same paths as they were then, and finds their targets. `former` is what the revision's own
  /// configuration says, if it has one: its targets, variables and versions hold. Declared targets keep the indices
  /// that they have today. `folder` is the new side's.
  void prepare(const std::optional<LoadOptions>& former, const std::string& folder);

  /// Reads and renders what was prepared. Findings can point into the result's files for as long as this object lasts.
  Side load() const;

  /// The real path of the repository.
  const std::string& top() const { return git_.folder; }
  const Tree& tree() const { return tree_; }

  /// Adds to what `load` gave the objects that may have moved in from places that were not asked for.
  void addMovedIn(Side& before, const Side& after) const;

 private:
  const std::vector<std::string>& paths_;
  const LoadOptions& options_;
  Git git_;
  std::string commit_;  ///< Empty before the first commit.
  std::vector<GitEntry> entries_;
  TemporaryFolder copy_;
  Tree tree_;
  LoadOptions formerOptions_;
  std::vector<TargetSpec> dropped_;  ///< The targets that are no longer declared.
  Discovery discovery_;
  Diagnostics notes_;
  std::vector<Gap> gaps_;
  std::optional<Scope> loaded_;
};

}  // namespace preroll::targets
