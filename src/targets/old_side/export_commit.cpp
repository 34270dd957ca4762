#include "targets/old_side/export_commit.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "support/text.h"
#include "system/cleanup.h"
#include "targets/discovery/kustomizations.h"
#include "targets/discovery/walk.h"

namespace preroll::targets {
namespace {

using Paths = std::set<std::string, std::less<>>;

bool isAtOrBelowAny(std::string_view path, const Paths& paths) { return findAtOrAbove(paths, path) != paths.end(); }

/// A link that is absolute, or that leaves the repository, would lead to today's files or to none.
void redirectLink(const std::string& link, const Tree& tree, std::vector<Gap>& gaps) {
  const std::string copy = tree.onDisk(link);
  const std::string target = linkTarget(copy);
  if (target.empty() || (!target.starts_with('/') && isWithin(joinPath(parentOf(copy), target), tree.copy))) return;
  const std::string meant = tree.onDisk(joinPath(parentOf(link), target));
  if (isWithin(meant, tree.copy) || mayStandInForOldSelf(meant)) return makeLink(copy, meant);
  makeLink(copy, tree.copy + "/.git/nowhere");
  gaps.push_back({.path = relativePath(link),
                  .reason = "leads out of the repository, where git has no history",
                  .help = "compare it with --from or --live, or exclude it"});
}

/// What the links and the kustomizations that have been written lead to.
Paths referencesIn(const std::vector<GitEntry>& entries, const Paths& charts, const std::string& destination) {
  Paths paths;
  const auto add = [&](const std::string& path) {
    if (const std::string real = realPath(path); isWithin(real, destination))
      paths.emplace(pathBelow(real, destination));
  };
  const Tree tree;
  Kustomizations kustomizations(tree);
  for (const GitEntry& entry : entries) {
    if (!entry.isLink && !isKustomizationName(baseNameOf(entry.path))) continue;
    const std::string file = joinPath(destination, entry.path);
    const std::string folder(parentOf(file));
    const std::string target = linkTarget(file);
    if (!target.empty() && (!exists(file) || isAtOrBelowAny(entry.path, charts))) add(joinPath(folder, target));
    if (const Kustomization* kustomization = kustomizations.in(folder)) {
      std::ranges::for_each(kustomization->references.absent, add);
    }
  }
  return paths;
}

/// Writes files of a commit. Going through an index of its own, they pass the same filters as the working tree's did.
class Exporter {
 public:
  Exporter(Git git, std::string commit, std::string destination)
      : git_(std::move(git)), commit_(std::move(commit)), destination_(std::move(destination)) {}

  void write(const std::vector<GitEntry>& entries, const std::function<bool(const GitEntry&)>& isWanted) {
    std::string wanted;
    for (const GitEntry& entry : entries) {
      if (isWanted(entry)) wanted.append(entry.path).push_back('\0');
    }
    if (wanted.empty()) return;
    if (!scratch_) {
      git_.environment.insert(git_.environment.end(),
                              {"GIT_INDEX_FILE=" + scratch_.emplace().path() + "/index", "GIT_LFS_SKIP_SMUDGE=1"});
      git_.require({"read-tree", commit_});
    }
    writeFile(scratch_->path() + "/wanted", wanted);
    git_.require({"checkout-index", "--force", "--prefix=" + destination_ + '/', "-z", "--stdin"},
                 scratch_->path() + "/wanted");
  }

 private:
  Git git_;
  std::string commit_;
  std::string destination_;
  std::optional<TemporaryFolder> scratch_;
};

}  // namespace

Tree treeOfCommit(const Git& git, const std::string& commit, std::vector<GitEntry> entries, const std::string& copy) {
  struct Rest {
    std::vector<GitEntry> entries;
    Paths written;
    std::mutex mutex;
  };
  const auto rest = std::make_shared<Rest>(std::move(entries));
  const auto fillIn = [git, commit, copy, rest](const std::string& path) {
    const std::string real = realPath(path);
    if (!isWithin(real, git.folder)) return;
    const std::string_view below = pathBelow(real, git.folder);
    const std::scoped_lock lock(rest->mutex);
    if (isAtOrBelowAny(below, rest->written)) return;
    rest->written.emplace(below);
    Exporter(git, commit, copy).write(rest->entries, [&](const GitEntry& entry) {
      return !entry.isSubmodule && !entry.isLink && isWithin(entry.path, below) && !exists(copy + '/' + entry.path);
    });
  };
  return {.top = git.folder, .copy = copy, .fillIn = fillIn};
}

bool mayStandInForOldSelf(const std::string& path) {
  if (!isRegularFile(path)) return false;
  const Manifest manifest = parseManifest(path, textIfReadable(path));
  return std::ranges::none_of(manifest.objects, &Object::isWorkload);
}

void exportCommit(const Git& git, const std::string& commit, const std::vector<GitEntry>& entries, const Tree& tree,
                  const std::vector<std::string>& named, std::vector<Gap>& gaps) {
  const std::string destination = tree.onDisk(git.folder);
  Exporter exporter(git, commit, destination);
  const auto checkOut = [&](const std::function<bool(const GitEntry&)>& isWanted) {
    exporter.write(entries, isWanted);
  };

  Paths whole;
  for (const std::string& path : named) {
    if (isWithin(path, git.folder)) whole.emplace(pathBelow(path, git.folder));
  }
  for (const GitEntry& entry : entries) {
    if (baseNameOf(entry.path) == "Chart.yaml") whole.emplace(parentOf(entry.path));
  }
  checkOut([&](const GitEntry& entry) {
    const std::string_view name = baseNameOf(entry.path);
    return isDataFileName(name) || isAmong(name, {".gitignore", ".sourceignore"}) || entry.isLink ||
           isAtOrBelowAny(entry.path, whole);
  });
  for (const GitEntry& entry : entries) {
    if (entry.isLink) redirectLink(joinPath(git.folder, entry.path), tree, gaps);
  }
  const Paths referenced = referencesIn(entries, whole, destination);
  checkOut([&](const GitEntry& entry) {
    return !entry.isSubmodule && !entry.isLink && isAtOrBelowAny(entry.path, referenced);
  });

  for (const GitEntry& entry : entries) {
    if (!entry.isSubmodule) continue;
    const Git submodule{joinPath(git.folder, entry.path), {"GIT_DIR", "GIT_WORK_TREE"}};
    if (exists(submodule.folder + "/.git") && !submodule.commitNamed(entry.id).empty()) {
      exportCommit(submodule, entry.id, submodule.entriesOf(entry.id), tree, named, gaps);
    } else {
      const std::string path = relativePath(submodule.folder);
      gaps.push_back({.path = path,
                      .reason = "is a submodule whose commit is not here",
                      .help = "run `git fetch origin " + entry.id + "` in " + quote(path)});
    }
  }
}

}  // namespace preroll::targets
