#include "targets/old_side/unseen.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "support/text.h"
#include "targets/discovery/walk.h"

namespace preroll::targets {

namespace {

bool mayHoldWorkload(std::string_view text) { return contains(text, "apiVersion") && mayBearOnPods(text); }

std::set<std::string_view> renderedFoldersIn(const std::vector<GitEntry>& entries) {
  std::set<std::string_view> folders;
  for (const GitEntry& entry : entries) {
    const std::string_view name = baseNameOf(entry.path);
    if (name == "Chart.yaml" || isKustomizationName(name)) folders.insert(parentOf(entry.path));
  }
  return folders;
}

}  // namespace

std::vector<Gap> leaveOutWhatIsNotCheckedOut(const Git& git, const Scope& scope, std::vector<GitEntry>& entries) {
  const std::vector<GitEntry> index = git.entriesOfIndex();
  std::unordered_map<std::string_view, const GitEntry*> absent;
  for (const GitEntry& entry : index) {
    if (!entry.skipsWorktree && !entry.isSubmodule) continue;
    if (!exists(joinPath(git.folder, entry.path) + (entry.isSubmodule ? "/.git" : "")))
      absent.emplace(entry.path, &entry);
  }
  if (absent.empty()) return {};
  std::unordered_map<std::string_view, std::string_view> oldIds;
  for (const GitEntry& entry : entries) oldIds.emplace(entry.path, entry.id);

  const std::set<std::string_view> rendered = renderedFoldersIn(index);
  std::vector<Gap> gaps;
  std::vector<Gap> doubtful;
  std::vector<std::string> doubtfulIds;
  for (const GitEntry& entry : index) {
    if (!absent.contains(entry.path) || oldIds[entry.path] == entry.id) continue;
    Gap gap{.kind = Gap::Kind::changed,
            .path = relativePath(joinPath(git.folder, entry.path)),
            .reason = "has changed outside the sparse checkout",
            .help = "add its folder with `git sparse-checkout add`, or exclude it"};
    if (!scope.reaches(gap.path) || scope.excludes(gap.path, entry.isSubmodule)) continue;
    if (entry.isSubmodule) {
      gap.reason = "is a submodule that has changed and is not checked out";
      gap.help = "run `git submodule update --init`, or exclude it";
      gaps.push_back(std::move(gap));
    } else if (findAtOrAbove(rendered, entry.path) != rendered.end()) {
      gaps.push_back(std::move(gap));
    } else if (isDataFileName(baseNameOf(entry.path))) {
      doubtful.push_back(std::move(gap));
      doubtfulIds.push_back(entry.id);
    }
  }
  const std::vector<std::string> texts = git.blobs(doubtfulIds);
  for (std::size_t each = 0; each < texts.size(); ++each) {
    if (mayHoldWorkload(texts[each])) gaps.push_back(std::move(doubtful[each]));
  }
  std::erase_if(entries, [&](const GitEntry& entry) { return absent.contains(entry.path); });
  return gaps;
}

std::vector<Gap> changesInIgnoredFiles(const Side& before, const Tree& tree, const Scope& scope) {
  std::vector<Gap> gaps;
  for (const auto& [path, reason] : before.skipped) {
    if (reason != ignoredByGit) continue;
    Listing listing;
    if (isFolder(tree.onDisk(path))) {
      walk(path, tree, scope.exclude(), listing, Walk::ignoredToo);
    } else {
      listing.files.push_back({path});
    }
    for (const FoundFile& file : listing.files) {
      const std::string text = textIfReadable(file.path);
      std::string former = tree.textOf(file.path);
      if (text == former || !(mayHoldWorkload(text) || mayHoldWorkload(former))) continue;
      // What has left the file matters only if it turns up elsewhere, which its old text can tell.
      gaps.push_back({.kind = mayHoldWorkload(text) ? Gap::Kind::changed : Gap::Kind::file,
                      .path = file.path,
                      .reason = "has changed, and is tracked but ignored by git",
                      .help = "take it off git's ignore list, or exclude it",
                      .text = std::move(former)});
    }
  }
  return gaps;
}

}  // namespace preroll::targets
