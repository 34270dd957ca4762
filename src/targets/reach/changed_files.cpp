#include "targets/reach/changed_files.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "manifest/reader/encoding.h"
#include "support/text.h"
#include "targets/discovery/kustomizations.h"
#include "targets/discovery/walk.h"
#include "targets/gitops/seeds.h"
#include "targets/old_side/export_commit.h"

namespace preroll::targets {
namespace {

using Extent = ChangedFiles::Extent;
using RepositoryPaths = std::set<std::string, std::less<>>;

bool covers(const RepositoryPaths& paths, std::string_view path) { return findAtOrAbove(paths, path) != paths.end(); }

bool isHidden(std::string_view path) { return path.starts_with('.') || contains(path, "/."); }

bool mayBeManifest(const std::string& text) {
  static const RE2 key(R"((?i)\b(apiVersion|kind)["']?\s*:)");
  return RE2::PartialMatch(text, key);
}

/// What the repository's files say of Flux and Argo CD, wherever it stands: in objects, patches, templates or values.
struct DefinerTexts {
  bool any = false;
  bool hasArgo = false;      ///< Or an ArtifactGenerator, which also takes files of any kind from a folder.
  bool hasSets = false;      ///< An ApplicationSet, which may go by what folders there are.
  bool takesValues = false;  ///< From files that may be anywhere.
  bool usesRevision = false;
  RepositoryPaths paths;  ///< The values of `path` and the like. One that is open-ended is cut, and ends in a star.
  std::string withFileLists;

  void add(const std::string& text, bool isInChart) {
    static const RE2 path(R"((?:[pP]ath|\bfrom)["']?: *["']?(?:@[\w-]+/)?(\.?[\w./-]*)([$*{?\[]?))");
    const bool isDefiner =
        gitops::mentionsDefiner(text) || contains(text, "toolkit.fluxcd.io") || contains(text, "ArtifactGenerator");
    any = any || isDefiner;
    hasArgo = hasArgo || (isDefiner && (contains(text, "argo") || contains(text, "ArtifactGenerator")));
    hasSets = hasSets || contains(text, "ApplicationSet");
    usesRevision = usesRevision || contains(text, "ARGOCD_APP_REVISION");
    if (contains(text, "valueFiles") || contains(text, "valuesFiles") || contains(text, "fileParameters")) {
      takesValues = true;
      withFileLists += text;
    }
    if (contains(text, "/spec/path") || contains(text, "/source/path") || contains(text, "spec.path"))
      paths.emplace("*");
    if (!isDefiner && !isInChart && !contains(text, "repoURL")) return;
    re2::StringPiece rest(text);
    for (std::string found, open; RE2::FindAndConsume(&rest, path, &found, &open);) {
      // A probe, a mount or a JSON patch has a path too.
      if (found == "/" && !gitops::mentionsDefiner(text)) continue;
      if (found.size() > 1 && found.starts_with('/')) found.erase(0, 1);
      if (!open.empty() && (isDefiner || !found.empty())) paths.insert(normalPath(found + '*'));
      if (open.empty() && !found.empty() && (isDefiner || found != ".")) paths.insert(normalPath("./" + found));
    }
    // Flux takes no path for the top.
    if (contains(text, "kustomize.toolkit") && timesIn(text, "sourceRef") > timesIn(text, "path")) paths.emplace(".");
  }
};

/// Paths here start at the top of the repository.
class ChangeSurvey {
 public:
  ChangeSurvey(const Git& git, const std::string& commit, const std::vector<GitEntry>& entries) : git_(git) {
    const WorkingChanges working = git.changesSince(commit);
    changed_.insert(working.changed.begin(), working.changed.end());
    ignored_.insert(working.ignored.begin(), working.ignored.end());
    for (const GitEntry& entry : entries) {
      oldIds_.emplace(entry.path, entry.id);
      if (entry.isLink || entry.isSubmodule) special_.insert(entry.path);
    }
    for (const GitEntry& entry : git.entriesOfIndex()) {
      files_.insert(entry.path);
      if (entry.isLink || entry.isSubmodule) special_.insert(entry.path);
      result_.hasSubmodules = result_.hasSubmodules || entry.isSubmodule;
      // git does not look at these.
      if (entry.skipsWorktree || entry.isAssumedUnchanged)
        (exists(onDisk(entry.path)) ? changed_ : absent_).insert(entry.path);
    }
    files_.insert(changed_.begin(), changed_.end());
    for (const std::string& file : files_) {
      const std::string_view name = baseNameOf(file);
      if (name == "Chart.yaml") charts_.emplace(parentOf(file));
      if (name.ends_with(".tgz")) charts_.insert(file);
      if (isKustomizationName(name)) overlays_.emplace(parentOf(file));
    }
  }

  ChangedFiles run(const std::vector<std::string>& named) {
    for (const std::string& chart : charts_) result_.charts.push_back(relativePath(onDisk(chart)));
    result_.extent = extentOfAll(named);
    for (const std::string& file : changed_) result_.paths.push_back(onDisk(file));
    return std::move(result_);
  }

 private:
  std::string onDisk(std::string_view path) const { return joinPath(git_.folder, path); }
  std::string textOf(std::string_view path) const { return decodeText(textIfReadable(onDisk(path))).utf8; }

  /// Nothing for a path outside the repository.
  std::optional<std::string> fromTop(const std::string& real) const {
    return isWithin(real, git_.folder) ? std::optional(std::string(pathBelow(real, git_.folder))) : std::nullopt;
  }

  Extent extentOfAll(const std::vector<std::string>& named) {
    Extent extent = Extent::nothing;
    for (const std::string& link : special_) {
      const auto target = fromTop(realPath(onDisk(link)));
      const auto isBehind = [&](const std::string& file) { return isWithin(file, *target); };
      const bool leadsToChange = target && std::ranges::any_of(changed_, isBehind);
      if (changed_.contains(link) || (leadsToChange && !isRegularFile(onDisk(link)))) return Extent::everything;
      if (leadsToChange) changed_.insert(link);
      if (!target) extent = Extent::targets;
    }
    const auto isPlainlyRead = [&](const std::string& file) {
      const std::string_view name = baseNameOf(file);
      return covers(charts_, file) || isKustomizationName(name) || name.starts_with(".argocd-source") ||
             isAmong(name, {".gitignore", ".gitattributes", ".sourceignore"}) ||
             isFolder(onDisk(file));  // a new link, or another repository
    };
    const auto isUnsure = [&](const std::string& path) {
      const auto below = fromTop(path);
      return below && (!exists(path) || changed_.contains(*below) || covers(ignored_, *below));
    };
    // Not all files can be searched, or so many have changed that it would not pay.
    const std::ptrdiff_t mostDataFiles = absent_.empty() && !result_.hasSubmodules ? 100 : 0;
    const auto isData = [](const std::string& file) { return isDataFileName(baseNameOf(file)); };
    if (extent == Extent::targets || std::ranges::any_of(changed_, isPlainlyRead) ||
        std::ranges::any_of(named, isUnsure) || std::ranges::count_if(changed_, isData) > mostDataFiles ||
        isReadByOverlay())
      return Extent::targets;

    for (const std::string& file : files_) {
      const bool isInChart = covers(charts_, file) && !file.ends_with(".tgz");
      if (isData(file) || (isInChart && contains(file, "templates/"))) definers_.add(textOf(file), isInChart);
    }
    if (definers_.usesRevision || std::ranges::any_of(ignored_, [&](const auto& file) { return isListed(file); }))
      return Extent::targets;
    for (auto file = changed_.begin(); file != changed_.end() && extent != Extent::targets; ++file)
      extent = std::max(extent, extentOf(*file));
    return extent;
  }

  /// An ignored file counts too, since git cannot tell whether it has changed, unless both sides take today's.
  bool isReadByOverlay() const {
    const Tree tree;
    Kustomizations kustomizations(tree);
    const auto isUnsure = [&](const std::string& path) {
      const auto below = fromTop(path);
      return below && (changed_.contains(*below) || (covers(ignored_, *below) && !mayStandInForOldSelf(path)));
    };
    return std::ranges::any_of(overlays_, [&](const std::string& folder) {
      const Kustomization* found = kustomizations.in(onDisk(folder));
      if (found == nullptr) return false;
      const References& references = found->references;
      return references.mayReadMore || std::ranges::any_of(references.files, isUnsure) ||
             std::ranges::any_of(references.absent, isUnsure) || std::ranges::any_of(references.folders, isUnsure);
    });
  }

  bool isListed(const std::string& file) const {
    return isRegularFile(onDisk(file)) && contains(definers_.withFileLists, baseNameOf(file));
  }

  Extent extentOf(const std::string& file) const {
    const bool isData = isDataFileName(baseNameOf(file));
    const auto old = oldIds_.find(file);
    const bool comesOrGoes = old == oldIds_.end() || !exists(onDisk(file));
    const bool mayBeTaken =
        isData || (definers_.hasArgo && !file.ends_with(".md")) || (definers_.hasSets && comesOrGoes);
    if (contains(definers_.withFileLists, baseNameOf(file)) || (mayBeTaken && liesUnderPath(file)))
      return Extent::targets;
    if (!isData) return Extent::nothing;

    std::string texts = textOf(file);
    if (!mayBeManifest(texts) && old != oldIds_.end()) texts += decodeText(git_.blobs({old->second}).front()).utf8;
    if (mayBeManifest(texts))
      return contains(texts, "fluxcd.io") || contains(texts, "argoproj.io") ? Extent::targets : Extent::looseFiles;
    if (isHidden(file)) return Extent::nothing;
    // The name of a values file may be put together. A JSON file at the top belongs to some other tool.
    if (definers_.takesValues && (contains(file, "/") || !file.ends_with(".json"))) return Extent::targets;
    return charts_.empty() || file.ends_with(".json") ? Extent::nothing : Extent::looseFiles;
  }

  bool liesUnderPath(const std::string& file) const {
    if (!definers_.any) return false;
    const auto overlay = findAtOrAbove(overlays_, file);
    // A repository may be kept inside another, so a path may start at any folder.
    const std::string spelt = '/' + file + '/';
    return std::ranges::any_of(definers_.paths, [&](const std::string& path) {
      const bool isOpen = path.ends_with('*');
      const std::string start = path == "." ? "/" : '/' + (isOpen ? path.substr(0, path.size() - 1) : path + '/');
      const std::size_t at = start == "/" ? 0 : spelt.rfind(start);
      if (at == std::string::npos || (start == "/" && isHidden(file))) return false;
      // Flux takes nothing from a folder with a kustomization but what that lists.
      return isOpen || definers_.hasArgo || overlay == overlays_.end() ||
             (*overlay == "." ? 1 : overlay->size() + 2) < at + start.size();
    });
  }

  const Git& git_;
  RepositoryPaths changed_;
  RepositoryPaths ignored_;
  RepositoryPaths absent_;   ///< Outside a sparse checkout.
  RepositoryPaths special_;  ///< Links and submodules.
  RepositoryPaths files_;    ///< Of both sides.
  RepositoryPaths charts_;
  RepositoryPaths overlays_;
  std::map<std::string, std::string> oldIds_;
  DefinerTexts definers_;
  ChangedFiles result_;
};

}  // namespace

ChangedFiles changedFiles(const Git& git, const std::string& commit, const std::vector<GitEntry>& entries,
                          const std::vector<std::string>& named) {
  return ChangeSurvey(git, commit, entries).run(named);
}

}  // namespace preroll::targets
