#include "targets/gitops/seeds.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "manifest/identity.h"
#include "support/text.h"
#include "system/git.h"
#include "targets/discovery/walk.h"

namespace preroll::targets::gitops {
namespace {

/// What the text of files, or of templates, says of Kustomizations and Applications.
struct Mentions {
  bool any = false;
  std::set<std::string> paths;

  void add(const std::string& text) {
    static const RE2 path(R"(\bpath["']?: *["']?([\w./-]+)["']?\s*[\n,}#])");
    if (!mentionsDefiner(text)) return;
    any = true;
    re2::StringPiece rest(text);
    for (std::string found; RE2::FindAndConsume(&rest, path, &found);) paths.insert(found);
  }
};

class MentionReader {
 public:
  explicit MentionReader(const Tree& tree) : tree_(tree) {}

  Mentions of(const RenderJob& job) {
    Mentions all;
    const auto add = [&](const std::string& file) {
      const auto [known, isNew] = byFile_.try_emplace(file);
      if (isNew) known->second.add(tree_.textOf(file));
      all.any = all.any || known->second.any;
      all.paths.insert(known->second.paths.begin(), known->second.paths.end());
    };
    if (job.isTrial) return all;
    std::ranges::for_each(job.references.resources, add);
    if (job.renderer == Renderer::kustomize) return all;
    add(job.file);
    const std::string templates = joinPath(job.spec.path, "templates");
    Listing listing;
    if (isFolder(tree_.onDisk(templates))) walk(templates, tree_, {}, listing, Walk::anyFile);
    for (const FoundFile& file : listing.files) add(file.path);
    return all;
  }

 private:
  const Tree& tree_;
  std::map<std::string, Mentions> byFile_;
};

bool leadsToFolders(const Object& object) {
  const std::optional<Definer> definer = definerOf(object);
  // A Kustomization without a source is a patch for one.
  return definer == Definer::application || definer == Definer::applicationSet ||
         (definer == Definer::kustomization && object["spec"]["sourceRef"]);
}

bool isArgoDefiner(const Object& object) { return object.group == "argoproj.io" && definerOf(object); }

/// Whether one of the paths, which start at a top that is not known yet, ends at or above the seed's.
bool isNamedByOthers(const Seed& seed, const std::map<std::string, std::set<const Seed*>, std::less<>>& namers,
                     const Mentions& own) {
  const auto isOwn = [&](std::string_view path) { return std::ranges::count(own.paths, path, normalPath) > 0; };
  for (std::string_view folder = parentOf(seed.file); folder != "/"; folder = parentOf(folder)) {
    for (std::size_t slash = 0; slash != std::string_view::npos; slash = folder.find('/', slash + 1)) {
      const auto found = namers.find(folder.substr(slash + 1));
      if (found != namers.end() && !(isOwn(found->first) && found->second.contains(&seed))) return true;
    }
  }
  return false;
}

}  // namespace

bool mentionsDefiner(std::string_view text) {
  static const RE2 definer(
      R"(apiVersion["']?: *["']?kustomize\.toolkit\.fluxcd\.io/|kind["']?: *["']?Application(Set)?\b|name: *["']?argocd-apps)");
  return (contains(text, "fluxcd.io") || contains(text, "argo")) &&
         RE2::PartialMatch({text.data(), text.size()}, definer);
}

std::span<const Object> Seed::objects() const {
  if (plain != nullptr) return plain->manifest->objects;
  return rendered && !rendered->targets.empty() ? std::span(rendered->targets.front().objects)
                                                : std::span<const Object>();
}

std::vector<Seed> seedsAmong(const Discovery& discovery, std::span<const PlainFile> files, const Tree& tree) {
  std::vector<Seed> seeds;
  std::vector<Mentions> mentions;
  for (const PlainFile& file : files) {
    const std::vector<Object>& objects = file.manifest->objects;
    if (std::ranges::none_of(objects, [](const Object& object) { return definerOf(object).has_value(); })) continue;
    const std::string& path = file.manifest->source->name();
    seeds.push_back({path, absolutePath(path), {nullptr, &file.group->spec, file.group->declared}, nullptr, &file});
    seeds.back().isNamed = file.isNamed;
    Mentions& own = mentions.emplace_back(Mentions{.any = std::ranges::any_of(objects, leadsToFolders)});
    for (const Object& object : objects) {
      for (const std::string_view named : definerOf(object) ? pathsNamedBy(object) : std::vector<std::string_view>())
        own.paths.emplace(named);
    }
  }
  MentionReader reader(tree);
  // A single job has no order to keep.
  const bool isAlone = seeds.empty() && discovery.jobs.size() == 1 && files.empty();
  for (const RenderJob& job : discovery.jobs) {
    seeds.push_back(
        {job.spec.path, absolutePath(job.file), {nullptr, &job.spec, job.declared ? job.declared : job.partOf}, &job});
    mentions.push_back(isAlone ? Mentions() : reader.of(job));
  }

  std::map<std::string, std::set<const Seed*>, std::less<>> namers;
  for (std::size_t index = 0; index < seeds.size(); ++index) {
    for (const std::string& path : mentions[index].paths) namers[normalPath(path)].insert(&seeds[index]);
  }
  const auto& overlays = discovery.kustomizationFolders;
  for (std::size_t index = 0; index < seeds.size(); ++index) {
    Seed& seed = seeds[index];
    if (!mentions[index].any) continue;
    const bool liesWithOverlay = seed.plain != nullptr && findAtOrAbove(overlays, seed.path) != overlays.end();
    seed.turn =
        liesWithOverlay || isNamedByOthers(seed, namers, mentions[index]) ? Seed::Turn::second : Seed::Turn::first;
  }
  return seeds;
}

std::string rootNameOf(const Seed& seed, std::span<const Seed> all, const Tree& tree) {
  if (seed.job != nullptr) {
    const bool isBootstrap = !seed.job->declared && baseNameOf(seed.path) == "flux-system" &&
                             exists(tree.onDisk(joinPath(seed.path, "gotk-sync.yaml")));
    return isBootstrap ? std::string(parentOf(seed.path)) : seed.job->spec.name;
  }
  if (std::ranges::any_of(seed.objects(), isArgoDefiner)) return seed.path;
  for (std::string_view folder = parentOf(seed.path); baseNameOf(folder) != ".."; folder = parentOf(folder)) {
    if (exists(tree.onDisk(joinPath(folder, "flux-system/gotk-sync.yaml")))) return std::string(folder);
    if (folder == "." || folder == "/") break;
  }
  // A cluster's folder may have folders of its own, but it defines no target twice.
  std::string name = seed.path;
  for (std::string_view folder = parentOf(seed.path); baseNameOf(folder) != ".."; folder = parentOf(folder)) {
    const bool isOwn = folder == parentOf(seed.path);
    std::unordered_set<Identity, Identity::Hash> defined;
    bool hasOwnSeed = isOwn;
    for (const Seed& other : all) {
      if (other.plain == nullptr || !(folder == "." ? parentOf(other.path) == "." : isWithin(other.path, folder)))
        continue;
      for (const Object& object : other.objects()) {
        if (!definerOf(object)) continue;
        if (!defined.insert(Identity::of(object)).second) return name;
        hasOwnSeed = hasOwnSeed || (parentOf(other.path) == folder && object.kind == "Kustomization");
      }
    }
    if (hasOwnSeed) name = folder;
    if (isAmong(parentOf(folder), {".", "/"})) break;
  }
  return name;
}

std::string repositoryOf(const Seed& seed, const Discovery& discovery, const Tree& tree) {
  const std::string place(parentOf(seed.file));
  std::string limit = repositoryAround(place);
  if (limit.empty()) {
    limit = place;
    std::vector<std::string> given = discovery.walked;
    given.emplace_back(".");
    for (const std::string& folder : given) {
      if (isWithin(limit, absolutePath(folder))) limit = absolutePath(folder);
    }
  }
  const auto fits = [&](std::string_view top) {
    return std::ranges::any_of(seed.objects(), [&](const Object& object) {
      // The paths in an artifact that is put together in the cluster are not the repository's.
      if (object["spec"]["sourceRef"]["kind"].string() == "ExternalArtifact") return false;
      return definerOf(object) && std::ranges::any_of(pathsNamedBy(object), [&](std::string_view path) {
               return exists(tree.onDisk(joinPath(top, "./" + std::string(path))));
             });
    });
  };
  // A repository may be kept inside another, as an example or as the old side. An artifact of Flux may be any folder.
  const bool isOfFlux = std::ranges::none_of(seed.objects(), isArgoDefiner);
  for (std::string_view top = place; !fits(limit) && top != limit; top = parentOf(top)) {
    const bool isGiven = top == absolutePath(".") || std::ranges::count(discovery.walked, top, absolutePath) > 0;
    if ((isGiven || isOfFlux) && fits(top)) return relativePath(top);
  }
  return relativePath(limit);
}

}  // namespace preroll::targets::gitops
