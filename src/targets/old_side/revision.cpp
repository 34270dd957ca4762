#include "targets/old_side/revision.h"

#include <algorithm>
#include <iterator>

#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"
#include "system/cleanup.h"
#include "system/paths.h"
#include "targets/load.h"
#include "targets/old_side/departed.h"
#include "targets/old_side/export_commit.h"
#include "targets/old_side/former_targets.h"
#include "targets/old_side/unseen.h"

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
  // During a merge, the commit to come has both parents. With more than two commits, git answers for such a merge.
  std::vector<std::string> arguments = {"merge-base", commit, head};
  if (std::string merging = git.commitNamed("MERGE_HEAD"); !merging.empty()) arguments.push_back(std::move(merging));
  const Completed base = git.attempt(arguments);
  if (base.succeeded) return std::string(trimmed(base.out));
  throw Failure(fmt::format("--base: HEAD and {} have no commit in common{}", revision,
                            git.isShallow() ? " in this shallow clone; fetch more with `git fetch --unshallow`" : ""));
}

/// A submodule that is named from outside moves with its superproject's commits, and not with its own branches.
Git repositoryOf(const std::string& path) {
  // In a hook, GIT_DIR would make git take whichever folder it starts in for the top.
  Git git{isFolder(path) ? path : std::string(parentOf(path))};
  if (!repositoryAround(git.folder).empty()) git.environment = {"GIT_DIR", "GIT_WORK_TREE"};
  git.folder = git.require({"rev-parse", "--show-toplevel"});
  while (!isWithin(realPath("."), git.folder)) {
    std::string above = git.require({"rev-parse", "--show-superproject-working-tree"});
    if (above.empty()) break;
    git.folder = std::move(above);
  }
  return git;
}

/// The real paths of the files that are wanted whatever they are called.
std::vector<std::string> namedFiles(const std::vector<std::string>& paths, const LoadOptions& options) {
  std::vector<std::string> named;
  const auto add = [&](const std::string& path) {
    if (std::string real = realPath(path); !isFolder(real)) named.push_back(std::move(real));
  };
  std::ranges::for_each(paths, add);
  std::ranges::for_each(options.common.values, add);
  for (const TargetSpec& target : options.targets) {
    add(target.path);
    std::ranges::for_each(target.values, add);
  }
  return named;
}

/// Deals with the paths that the old side needs and that git ignores, so that no revision has them.
class Untracked {
 public:
  Untracked(const Git& git, const Tree& tree) : git_(git), tree_(tree) {}

  /// Copies today's values and env files. Gives whether there were any.
  bool borrow(const std::vector<std::string>& paths, Diagnostics& notes) const {
    const std::size_t known = notes.size();
    for (const std::string& path : ignoredAmong(paths)) {
      if (!mayStandInForOldSelf(path) || !isWithin(realPath(tree_.onDisk(path)), tree_.copy)) continue;
      copyPath(path, tree_.onDisk(path));
      notes.push_back(diagnose(RuleId::unknownOldSide, {.file = path},
                               "git ignores this file, so it is taken to be the same on both sides",
                               "to see what a change to it does, plan against the cluster with --live"));
    }
    return notes.size() > known;
  }

  void addGaps(const std::vector<std::string>& paths, std::vector<Gap>& gaps) const {
    for (const std::string& path : ignoredAmong(paths)) {
      gaps.push_back({.path = normalPath(path),
                      .reason = "is missing, since git ignores it",
                      .help = "compare it with --from or --live"});
    }
  }

 private:
  std::set<std::string> ignoredAmong(std::vector<std::string> paths) const {
    std::erase_if(paths, [&](const std::string& path) {
      return exists(tree_.onDisk(path)) || !exists(path) || !isWithin(absolutePath(path), tree_.top);
    });
    return git_.ignoredAmong(paths);
  }

  const Git& git_;
  const Tree& tree_;
};

/// Makes a target fit the copy, or takes its path away if it is new. Values that are missing make a target new only if
/// `mayBeNew`; otherwise it will fail to render, and its old side is unknown.
void fitToCopy(TargetSpec& target, bool mayBeNew, const Tree& tree) {
  const auto existed = [&](const std::string& path) { return exists(tree.onDisk(path)); };
  if (!existed(joinPath(target.path, "Chart.yaml"))) target.values.clear();
  if (!existed(target.path) || (mayBeNew && !std::ranges::all_of(target.values, existed))) target.path.clear();
}

/// A values file for the whole run that the revision did not have yet gave it no values.
void dropNewValues(LoadOptions& options, const Tree& tree) {
  for (const std::string& file : std::vector(options.common.values)) {
    if (exists(tree.onDisk(file))) continue;
    std::erase(options.common.values, file);
    for (TargetSpec& target : options.targets) std::erase(target.values, file);
  }
}

void addGaps(std::vector<Gap> more, Side& side) {
  // They go first, since they know the cause of what reading then found missing.
  side.gaps.insert(side.gaps.begin(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

}  // namespace

Revision::Revision(const std::string& revision, const std::vector<std::string>& paths, const LoadOptions& options)
    : paths_(paths), options_(options) {
  if (std::ranges::find(paths, "-") != paths.end()) {
    throw Failure("--base needs files or folders: standard input has no history; compare a pipe with --from");
  }
  git_ = repositoryOf(realPath(paths.empty() ? options.root : paths.front()));
  for (const std::string& path : paths) {
    if (!isWithin(realPath(path), git_.folder)) {
      throw Failure(fmt::format("--base: {} is outside the repository at {}", path, git_.folder));
    }
  }
  commit_ = mergeBase(git_, revision);
  if (!commit_.empty()) entries_ = git_.entriesOf(commit_);
}

std::optional<std::string> Revision::textOf(const std::string& path) const {
  const std::string real = realPath(path);
  if (!isWithin(real, git_.folder)) return std::nullopt;
  const auto entry = std::ranges::find(entries_, pathBelow(real, git_.folder), &GitEntry::path);
  return entry == entries_.end() ? std::nullopt : std::optional(git_.blobs({entry->id}).front());
}

ChangedFiles Revision::changedFiles() const {
  if (commit_.empty()) return {.extent = ChangedFiles::Extent::everything};
  std::vector<std::string> named = namedFiles(paths_, options_);
  for (const std::string& path : paths_) named.push_back(realPath(path));
  for (const TargetSpec& target : options_.targets) named.push_back(realPath(target.path));
  return targets::changedFiles(git_, commit_, entries_, named);
}

void Revision::prepare(const std::optional<LoadOptions>& former, const std::string& folder) {
  if (commit_.empty()) return;
  const Scope scope(paths_, options_);
  LoadOptions& options = formerOptions_ = options_;
  FormerTargets declared = matchTargets(former ? former->targets : std::vector<TargetSpec>(), options_.targets);
  if (former) {
    options.common = former->common;
    for (TargetSpec& target : options.targets) target.variables = former->common.variables;
    options.kubernetesVersion = former->kubernetesVersion;
  }
  for (std::size_t index = 0; index < options.targets.size(); ++index) {
    if (declared.matched[index]) options.targets[index] = *declared.matched[index];
    options.targets[index].cluster = options_.targets[index].cluster;
  }
  // There is one cluster, and today's files tell of it.
  options.common.cluster = options_.common.cluster;
  for (TargetSpec& target : declared.dropped) target.cluster.clear();

  std::vector<GitEntry> entries = entries_;
  gaps_ = leaveOutWhatIsNotCheckedOut(git_, scope, entries);
  const Tree& tree = tree_ = treeOfCommit(git_, commit_, entries, copy_.path());
  exportCommit(git_, commit_, entries, tree, namedFiles(paths_, options), gaps_);

  const Untracked untracked(git_, tree);
  std::vector<std::string> paths = paths_;
  std::vector<std::string> askedFor = paths_;
  untracked.borrow(options.common.values, notes_);
  dropNewValues(options, tree);
  for (std::size_t index = 0; index < options.targets.size(); ++index) {
    TargetSpec& target = options.targets[index];
    const std::string& today = options_.targets[index].path;
    if (scope.reaches(today)) {
      askedFor.push_back(today);
      untracked.borrow(target.values, notes_);
    }
    fitToCopy(target, former && !declared.matched[index], tree);
    const bool hasMovedIn = !target.path.empty() && scope.reaches(today) && !scope.reaches(target.path);
    if (hasMovedIn && !paths.empty()) paths.push_back(target.path);
  }
  untracked.addGaps(askedFor, gaps_);

  discovery_ = discover(tree, paths, options);
  std::vector<std::string> absent;
  for (const RenderJob& job : discovery_.jobs) {
    absent.insert(absent.end(), job.references.absent.begin(), job.references.absent.end());
  }
  if (untracked.borrow(absent, notes_)) discovery_ = discover(tree, paths, options);
  discovery_.folder = folder;
  loaded_.emplace(paths, options);
  dropped_ = std::move(declared.dropped);
}

Side Revision::load() const {
  if (!loaded_) return {};
  Side before = loadDiscovered(discovery_, tree_, formerOptions_);
  append(before.diagnostics, notes_);
  addGaps(gaps_, before);
  addGaps(changesInIgnoredFiles(before, tree_, Scope(paths_, options_)), before);
  return before;
}

void Revision::addMovedIn(Side& before, const Side& after) const {
  if (!loaded_ || Scope(paths_, options_).reaches(git_.folder) || !hasArrivals(before, after)) return;
  LoadOptions options = formerOptions_;
  options.targets = dropped_;
  options.selection = nullptr;
  addDeparted(git_, commit_, {git_.folder, copy_.path()}, *loaded_, std::move(options), before);
}

}  // namespace preroll::targets
