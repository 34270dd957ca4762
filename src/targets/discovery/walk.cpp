#include "targets/discovery/walk.h"

#include <algorithm>

#include "support/failure.h"
#include "support/format.h"
#include "system/git.h"
#include "system/paths.h"

namespace preroll::targets {
namespace {

/// One place, in each of the three spellings that a walk needs.
struct Place {
  std::string path;
  std::string onDisk;
  std::string absolute;

  Place child(const std::string& name) const {
    const auto below = [&](const std::string& folder) {
      if (folder == ".") return name;
      return folder == "/" ? folder + name : folder + '/' + name;
    };
    return {below(path), below(onDisk), below(absolute)};
  }
};

class Walker {
 public:
  Walker(const Tree& tree, const Patterns& exclude, Listing& listing, Walk wanted)
      : tree_(tree), exclude_(exclude), listing_(listing), wanted_(wanted) {}

  void start(const std::string& folder) {
    const Place root{folder, tree_.onDisk(folder), absolutePath(folder)};
    if (const std::string top = repositoryAround(root.absolute); !top.empty()) {
      ignored_.addLines(textIfReadable(excludeFileOf(top)), top);
      inheritIgnores(root.absolute, top);
    }
    walkedTrees_.push_back(realPath(root.onDisk));
    visit(root);
  }

 private:
  void inheritIgnores(const std::string& folder, const std::string& top) {
    if (folder == top) return;
    const std::string parent(parentOf(folder));
    inheritIgnores(parent, top);
    ignored_.addLines(tree_.textOf(parent + "/.gitignore"), parent);
  }

  void visit(const Place& folder) {
    const std::vector<FolderEntry> entries = listFolder(folder.onDisk, folder.path);
    const auto holds = [&](std::string_view name) {
      return std::ranges::binary_search(entries, name, {}, &FolderEntry::name);
    };
    if (wanted_ == Walk::manifests && holds("Chart.yaml")) {
      const std::string_view reason = reasonToPass(folder.child("Chart.yaml"), false);
      if (!reason.empty()) return skip(folder, reason);
      listing_.charts.push_back(folder.path);
      return;
    }
    const std::size_t inherited = ignored_.size();
    if (holds(".gitignore")) ignored_.addLines(tree_.textOf(folder.path + "/.gitignore"), folder.absolute);
    for (const FolderEntry& entry : entries) {
      if (entry.type != FolderEntry::Type::file || isWanted(entry.name)) visitEntry(folder.child(entry.name), entry);
    }
    ignored_.truncate(inherited);
  }

  void visitEntry(Place place, const FolderEntry& entry) {
    const bool isLink = entry.type == FolderEntry::Type::link && wanted_ != Walk::anyEntry;
    const bool folder = isLink ? isFolder(place.onDisk) : entry.type == FolderEntry::Type::folder;
    if (!folder && !isWanted(entry.name)) return;

    if (const std::string_view reason = reasonToPass(place, folder); !reason.empty()) {
      skip(place, reason);
    } else if (folder) {
      if (!isLink || leadsSomewhereNew(place)) visit(place);
    } else if (isLink ? !isRegularFile(place.onDisk) : entry.type == FolderEntry::Type::other) {
      skip(place, notRegular);
    } else if (wanted_ == Walk::manifests && isKustomizationName(entry.name)) {
      listing_.kustomizations.push_back(std::move(place.path));
    } else {
      listing_.files.push_back({std::move(place.path), tree_.isCopy() ? std::move(place.onDisk) : ""});
    }
  }

  std::string_view reasonToPass(const Place& place, bool folder) const {
    if (exclude_.matches(place.absolute, folder)) return "excluded";
    const bool heedsGit = wanted_ != Walk::ignoredToo && wanted_ != Walk::everything;
    return heedsGit && ignored_.matches(place.absolute, folder) ? ignoredByGit : "";
  }

  bool isWanted(std::string_view name) const {
    return (wanted_ != Walk::manifests && wanted_ != Walk::ignoredToo) || isDataFileName(name);
  }

  /// Following only such links visits every folder once, and ends every loop.
  bool leadsSomewhereNew(const Place& link) {
    std::string real = realPath(link.onDisk);
    const auto overlaps = [&](const std::string& walked) { return isWithin(real, walked) || isWithin(walked, real); };
    if (std::ranges::any_of(walkedTrees_, overlaps)) {
      skip(link, "link to a folder already seen");
      return false;
    }
    walkedTrees_.push_back(std::move(real));
    return true;
  }

  void skip(const Place& place, std::string_view reason) {
    listing_.skipped.push_back({place.path, std::string(reason)});
  }

  const Tree& tree_;
  const Patterns& exclude_;
  Listing& listing_;
  Walk wanted_;
  Patterns ignored_;
  std::vector<std::string> walkedTrees_;
};

}  // namespace

bool isKustomizationName(std::string_view name) {
  return name == "kustomization.yaml" || name == "kustomization.yml" || name == "Kustomization";
}

bool isDataFileName(std::string_view name) {
  return name.ends_with(".yaml") || name.ends_with(".yml") || name.ends_with(".json") || isKustomizationName(name);
}

void walk(const std::string& folder, const Tree& tree, const Patterns& exclude, Listing& listing, Walk wanted) {
  Walker(tree, exclude, listing, wanted).start(folder);
}

std::vector<std::string> listDataFiles(const std::string& path) {
  if (!isFolder(path)) return {path};
  Listing listing;
  walk(normalPath(path), {}, {}, listing);
  // Schemas are often a chart's own.
  for (const std::string& chart : std::vector(listing.charts)) {
    if (isFolder(chart + "/crds")) walk(joinPath(chart, "crds"), {}, {}, listing);
  }
  std::vector<std::string> paths;
  paths.reserve(listing.files.size());
  for (FoundFile& file : listing.files) paths.push_back(std::move(file.path));
  std::ranges::sort(paths);
  return paths;
}

}  // namespace preroll::targets
