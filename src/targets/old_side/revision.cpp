#include <algorithm>

#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"
#include "system/cleanup.h"
#include "system/git.h"
#include "system/paths.h"
#include "targets/discovery/walk.h"
#include "targets/load.h"
#include "targets/old_side/export_commit.h"

namespace preroll::targets {
namespace {

[[noreturn]] void refuseUnknown(const Git& git, const std::string& revision) {
  if (!git.commitNamed("origin/" + revision).empty()) {
    throw Failure(fmt::format("--base: there is no local {0}; use --base origin/{0}", revision));
  }
  const std::string unknown = "--base: git knows no revision " + quote(revision);
  if (!git.isShallow()) throw Failure(unknown + "; check its spelling, or fetch it");
  const bool isBranch = revision != "HEAD" && revision.find_first_of("~^@: ") == std::string::npos;
  const std::string branch = revision.starts_with("origin/") ? revision.substr(7) : revision;
  throw Failure(fmt::format(
      "{} in this shallow clone; fetch it with `git fetch --unshallow origin{}`", unknown,
      isBranch ? fmt::format(" {}:{}", branch, branch == revision ? branch : "refs/remotes/" + revision) : ""));
}

/// Empty before the first commit.
std::string mergeBase(const Git& git, const std::string& revision) {
  const std::string head = git.commitNamed("HEAD");
  std::string commit = git.commitNamed(revision);
  if (head.empty()) return commit;
  if (commit.empty()) {
    const bool isParent = revision == "HEAD^" || revision == "HEAD~" || revision == "HEAD~1";
    if (isParent && !git.isShallow()) return "";
    refuseUnknown(git, revision);
  }
  const Completed base = git.attempt({"merge-base", head, commit});
  if (base.succeeded) return std::string(trimmed(base.out));
  throw Failure(fmt::format("--base: HEAD and {} have no commit in common{}", revision,
                            git.isShallow() ? " in this shallow clone; fetch more with `git fetch --unshallow`" : ""));
}

}  // namespace

Side loadRevision(const std::string& revision, const std::vector<std::string>& paths, const LoadOptions& options) {
  if (std::ranges::find(paths, "-") != paths.end()) {
    throw Failure("--base needs files or folders: standard input has no history; compare a pipe with --from");
  }
  const std::string first = realPath(paths.empty() ? options.root : paths.front());
  // In a hook, GIT_DIR would make git take whichever folder it starts in for the top.
  Git git{isFolder(first) ? first : std::string(parentOf(first))};
  if (!repositoryAround(git.folder).empty()) git.environment = {"GIT_DIR", "GIT_WORK_TREE"};
  git.folder = git.require({"rev-parse", "--show-toplevel"});

  std::vector<std::string> named;
  const auto addNamed = [&](const std::string& path) {
    const std::string real = realPath(path);
    if (!isFolder(real) && isWithin(real, git.folder)) named.emplace_back(pathBelow(real, git.folder));
  };
  for (const TargetSpec& target : options.targets) {
    addNamed(target.path);
    std::ranges::for_each(target.values, addNamed);
  }
  for (const std::string& path : paths) {
    if (!isWithin(realPath(path), git.folder)) {
      throw Failure(fmt::format("--base: {} is outside the repository at {}", path, git.folder));
    }
    addNamed(path);
  }
  const std::string commit = mergeBase(git, revision);
  if (commit.empty()) return {};

  const TemporaryFolder copy;
  exportCommit(git, commit, copy.path(), named);
  return loadTree({git.folder, copy.path()}, paths, options);
}

}  // namespace preroll::targets
