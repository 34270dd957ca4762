#include "targets/old_side/export_commit.h"

#include <algorithm>
#include <set>

#include "support/text.h"
#include "system/cleanup.h"
#include "targets/discovery/kustomizations.h"
#include "targets/discovery/walk.h"

namespace preroll::targets {
namespace {

constexpr std::string_view submoduleMode = "160000";
constexpr std::string_view linkMode = "120000";

using Paths = std::set<std::string, std::less<>>;

struct TreeEntry {
  std::string_view mode;
  std::string_view object;
  std::string_view path;
};

std::vector<TreeEntry> parseTree(std::string_view listing) {
  std::vector<TreeEntry> entries;
  for (const std::string_view line : split(listing, '\0')) {
    const std::size_t tab = line.find('\t');
    const std::vector<std::string_view> words = split(line.substr(0, tab), ' ');
    if (words.size() == 3) entries.push_back({words[0], words[2], line.substr(tab + 1)});
  }
  return entries;
}

bool isAtOrBelowAny(std::string_view path, const Paths& paths) {
  while (!paths.contains(path) && path != ".") path = parentOf(path);
  return paths.contains(path);
}

/// What the links and the kustomizations that have been written lead to.
Paths referencesIn(const std::vector<TreeEntry>& entries, const Paths& charts, const std::string& destination) {
  Paths paths;
  const auto add = [&](const std::string& path) {
    if (const std::string real = realPath(path); isWithin(real, destination))
      paths.emplace(pathBelow(real, destination));
  };
  const Tree tree;
  Kustomizations kustomizations(tree);
  for (const TreeEntry& entry : entries) {
    if (entry.mode != linkMode && !isKustomizationName(baseNameOf(entry.path))) continue;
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

}  // namespace

void exportCommit(Git git, const std::string& commit, const std::string& destination,
                  const std::vector<std::string>& named) {
  const std::string listing = git.require({"ls-tree", "-r", "-z", "--full-tree", commit});
  const std::vector<TreeEntry> entries = parseTree(listing);

  // Going through an index of its own, the files pass the same filters as the working tree's did.
  const TemporaryFolder scratch;
  git.environment.insert(git.environment.end(),
                         {"GIT_INDEX_FILE=" + scratch.path() + "/index", "GIT_LFS_SKIP_SMUDGE=1"});
  git.require({"read-tree", commit});
  const auto checkOut = [&](const std::function<bool(const TreeEntry&)>& isWanted) {
    std::string wanted;
    for (const TreeEntry& entry : entries) {
      if (isWanted(entry)) wanted.append(entry.path).push_back('\0');
    }
    if (wanted.empty()) return;
    writeFile(scratch.path() + "/wanted", wanted);
    git.require({"checkout-index", "--force", "--prefix=" + destination + '/', "-z", "--stdin"},
                scratch.path() + "/wanted");
  };

  Paths whole(named.begin(), named.end());
  for (const TreeEntry& entry : entries) {
    if (baseNameOf(entry.path) == "Chart.yaml") whole.emplace(parentOf(entry.path));
  }
  checkOut([&](const TreeEntry& entry) {
    const std::string_view name = baseNameOf(entry.path);
    return isDataFileName(name) || name == ".gitignore" || entry.mode == linkMode || isAtOrBelowAny(entry.path, whole);
  });
  const Paths referenced = referencesIn(entries, whole, destination);
  checkOut(
      [&](const TreeEntry& entry) { return entry.mode != submoduleMode && isAtOrBelowAny(entry.path, referenced); });

  for (const TreeEntry& entry : entries) {
    if (entry.mode != submoduleMode) continue;
    const Git submodule{joinPath(git.folder, entry.path), {"GIT_DIR", "GIT_WORK_TREE"}};
    const std::string pinned(entry.object);
    // One that lacks the commit stays empty: only a target that needs it then fails to render.
    if (exists(submodule.folder + "/.git") && !submodule.commitNamed(pinned).empty()) {
      exportCommit(submodule, pinned, joinPath(destination, entry.path), {});
    }
  }
}

}  // namespace preroll::targets
