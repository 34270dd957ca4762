#include "targets/gitops/roots.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "targets/discovery/walk.h"
#include "targets/gitops/flux/sources.h"

namespace preroll::targets::gitops {
namespace {

bool hasDefiner(std::span<const Object> objects) {
  return std::ranges::any_of(objects, [](const Object& object) { return definerOf(object).has_value(); });
}

/// Whether a file lies in the folder that a Flux root is named after. The working folder has much else below it.
bool liesInRoot(std::string_view file, std::string_view root) {
  return root == "." ? parentOf(file) == "." : isWithin(file, root);
}

}  // namespace

Roots::Roots(const Discovery& discovery, std::span<const PlainFile> files, const Tree& tree, const LoadOptions& options,
             const Past& past, const Side& side, Renders& renders)
    : discovery_(discovery),
      files_(files),
      tree_(tree),
      options_(options),
      past_(past),
      side_(side),
      renders_(renders),
      stores_(options),
      seeds_(seedsAmong(discovery, files, tree)) {
  // An attempt is repeated only where the text hid who leads to whom, and then finds its renders in the cache.
  followAll();
  while (dropApplied()) followAll();
}

void Roots::followAll() {
  follower_.emplace(options_, past_, side_, stores_);
  roots_.clear();
  begun_.clear();
  survey();
  take(Seed::Turn::first);
  follower_->run(false);
  survey();
  take(Seed::Turn::second);
  follower_->run(true);
  survey();
  take(Seed::Turn::last);
  follower_->run(true);
  survey();
}

void Roots::take(Seed::Turn turn) {
  std::vector<Seed*> taken;
  std::vector<const RenderJob*> jobs;
  for (Seed& seed : seeds_) {
    if (seed.turn != turn || dropped_.contains(&seed) || isApplied(seed.file, seed.isNamed, seed.start.declared))
      continue;
    const bool isOwn = seed.isNamed || seed.start.declared;
    if (!isOwn && (wasLetGo(seed.path) ? seed.plain != nullptr || isPartial_ : readElsewhen_.contains(seed.file)))
      continue;
    // A file that an overlay does not list has been switched off.
    if (!isOwn && seed.plain != nullptr &&
        (turn == Seed::Turn::last ? standingOf(seed.path, false, std::nullopt) != Standing::alone
                                  : findAtOrAbove(builtFolders_, seed.file) != builtFolders_.end()))
      continue;
    taken.push_back(&seed);
    if (seed.job != nullptr && !seed.rendered) jobs.push_back(seed.job);
  }
  std::vector<Side> sides = renders_.run(jobs);
  auto next = sides.begin();
  for (Seed* seed : taken) {
    if (seed->job != nullptr && !seed->rendered) seed->rendered = std::move(*next++);
    begun_.push_back(seed);
    if (hasDefiner(seed->objects()) && !wasLetGo(seed->path)) begin(*seed);
  }
}

void Roots::begin(Seed& seed) {
  for (const PlainFile& file : roots_.empty() ? files_ : std::span<const PlainFile>()) {
    for (const Object& object : file.manifest->objects) everywhere_.add(object);
  }
  const std::string name = rootNameOf(seed, seeds_, tree_);
  const auto [entry, isNew] = roots_.try_emplace(name);
  Root& root = entry->second;
  if (isNew) {
    root = {.name = name,
            .cluster = name,
            .here = {tree_, repositoryOf(seed, discovery_, tree_)},
            .everywhere = &everywhere_};
    if (const auto around = options_.clusterFiles->read(seed.start.spec->cluster)) {
      for (const Object* object : around->wholeObjects()) root.inventory.add(*object);
    }
    for (const PlainFile& file : seed.plain != nullptr ? files_ : std::span<const PlainFile>()) {
      if (!liesInRoot(file.manifest->source->name(), name)) continue;
      for (const Object& object : file.manifest->objects) root.inventory.add(object);
    }
    // HelmReleases that no root leads to have their sources somewhere among the files.
    if (seed.turn == Seed::Turn::last && !hasRoots()) root.inventory.fallBackOn(everywhere_);
  }
  seed.start.root = &root;
  if (seed.job != nullptr) seed.start.overlay = {absolutePath(seed.path), seed.objects()};
  const Object* bootstrap = nullptr;
  for (const Object& object : seed.objects()) {
    if (definerOf(object) == Definer::kustomization && noteBootstrap(object, seed.path, root)) bootstrap = &object;
  }
  if (bootstrap == nullptr) return follower_->add(seed.objects(), seed.start);
  follower_->addThrough(*bootstrap, seed.objects(), seed.start);
}

void Roots::survey() {
  readers_.clear();
  trueRoots_.clear();
  for (auto* paths : {&readElsewhen_, &mayBeRead_, &builtFolders_, &governed_, &clusterFiles_}) paths->clear();
  isPartial_ = hasLeftOutRoots_ = false;
  std::set<const Root*> nested;
  for (const Follower::Task& task : follower_->tasks()) {
    const Followed& result = task.result;
    const Root& root = *task.start->root;
    const bool leadsOn = task.definer != Definer::helmRelease;
    const std::string top = absolutePath(root.here.top);
    for (const std::string& path : result.read) {
      readers_[path].insert(task.start);
      if (isKustomizationName(baseNameOf(path))) builtFolders_.emplace(parentOf(path));
      if (leadsOn && isWithin(path, top)) trueRoots_.insert(&root);
    }
    for (const std::string& path : result.readElsewhen) {
      readElsewhen_.insert(path);
      if (leadsOn && isWithin(path, top)) trueRoots_.insert(&root);
    }
    mayBeRead_.insert(result.mayRead.begin(), result.mayRead.end());
    isPartial_ = isPartial_ || (leadsOn && (!task.failure.empty() || !result.target.complete));
    if (task.parent != nullptr && task.parent->definer == Definer::application) nested.insert(&root);
  }

  const bool hadRoots = past_.side != nullptr && past_.side->hasRoots;
  for (const std::string& folder : hadRoots ? discovery_.walked : std::vector<std::string>()) governed_.insert(folder);
  for (const Seed* seed : begun_) {
    isPartial_ = isPartial_ || (seed->turn != Seed::Turn::last && seed->rendered && !seed->rendered->failures.empty());
    for (const std::string& file : seed->job != nullptr && seed->turn != Seed::Turn::last
                                       ? std::span(seed->job->references.files)
                                       : std::span<const std::string>()) {
      if (isKustomizationName(baseNameOf(file))) builtFolders_.emplace(absolutePath(parentOf(file)));
    }
    surveyLeftOut(*seed);
    if (!hasDefiner(seed->objects()) || wasLetGo(seed->path)) continue;
    Root& root = *seed->start.root;
    // Applications that lie side by side, with no app of apps above them, go to one Argo CD.
    if (seed->plain != nullptr && root.name == seed->path && seed->objects().front().group == "argoproj.io")
      root.cluster = nested.contains(&root) ? root.name : parentOf(root.name);
    const bool isOfCluster = seed->turn == Seed::Turn::first || trueRoots_.contains(&root);
    if (seed->plain != nullptr) clusterFiles_.insert(isOfCluster ? root.name : seed->path);
    for (const std::string& folder : trueRoots_.contains(&root) ? discovery_.walked : std::vector<std::string>()) {
      if (isWithin(seed->path, folder)) governed_.insert(folder);
    }
  }
  if (!governed_.empty()) keepBrokenRoots();
}

void Roots::surveyLeftOut(const Seed& seed) {
  if (!seed.rendered || seed.rendered->leftOut.empty()) return;
  const std::set<std::string>& files = seed.rendered->leftOut.begin()->second.clusterFiles;
  if (files.empty()) return;
  hasLeftOutRoots_ = true;
  for (const std::string& file : files) {
    if (file != seed.file) readers_[file].insert(&seed.start);
    if (isKustomizationName(baseNameOf(file))) builtFolders_.emplace(parentOf(file));
  }
  for (const std::string& folder : discovery_.walked) {
    if (isWithin(seed.path, folder)) governed_.insert(folder);
  }
}

void Roots::keepBrokenRoots() {
  std::set<std::string_view> former;
  for (const Target& old : past_.side != nullptr ? past_.side->delivered() : std::span<const Target>())
    former.insert(past_.side->relative(old.delivery->root));
  for (const PlainFile& file : files_) {
    const Manifest& manifest = *file.manifest;
    const std::string& path = manifest.source->name();
    const std::string absolute = absolutePath(path);
    if (readers_.contains(absolute) || findAtOrAbove(builtFolders_, absolute) != builtFolders_.end()) continue;
    const bool wasOfRoot = former.contains(side_.relative(path)) || former.contains(parentOf(side_.relative(path)));
    const bool isUnread = std::ranges::count(manifest.diagnostics, Severity::error, &Diagnostic::severity) > 0;
    if (!wasOfRoot && !(isUnread && mentionsDefiner(manifest.source->text()))) continue;
    clusterFiles_.insert(path);
    isPartial_ = isPartial_ || isUnread;
  }
}

bool Roots::dropApplied() {
  std::set<const Start*> gone;
  for (const Seed* seed : begun_ | std::views::reverse) {
    const auto readers = readers_.find(seed->file);
    if (readers == readers_.end() || !hasDefiner(seed->objects()) ||
        !isApplied(seed->file, seed->isNamed, seed->start.declared))
      continue;
    const auto isOther = [&](const Start* reader) { return reader != &seed->start && !gone.contains(reader); };
    if (std::ranges::none_of(readers->second, isOther)) continue;
    gone.insert(&seed->start);
    dropped_.insert(seed);
  }
  return !gone.empty();
}

bool Roots::isApplied(const std::string& absolute, bool isNamed, std::optional<std::size_t> declared) const {
  const auto readers = readers_.find(absolute);
  // A declared target has gates of its own, which hold only for the targets that it leads to itself.
  return !isNamed && readers != readers_.end() &&
         (!declared || std::ranges::count(readers->second, declared, &Start::declared) > 0);
}

bool Roots::wasLetGo(const std::string& path) const {
  return past_.side != nullptr && past_.side->reached.contains(std::string(side_.relative(path)));
}

Roots::Standing Roots::standingOf(const std::string& file, bool isNamed, std::optional<std::size_t> declared) const {
  if (isNamed || (readers_.empty() && governed_.empty())) return Standing::alone;
  const std::string absolute = absolutePath(file);
  if (isApplied(absolute, false, declared)) return Standing::applied;
  const auto root = findAtOrAbove(clusterFiles_, file);
  const bool isAlone = declared || findAtOrAbove(governed_, file) == governed_.end() ||
                       (root != clusterFiles_.end() && liesInRoot(file, *root)) ||
                       findAtOrAbove(mayBeRead_, absolute) != mayBeRead_.end();
  if (isAlone) return Standing::alone;
  // Whatever applied it may be in the part that does not render.
  return isPartial_ && wasLetGo(file) ? Standing::applied : Standing::unapplied;
}

void Roots::adopt(Target& target) const {
  for (const Seed* seed : trueRoots_.empty() ? std::span<Seed* const>() : begun_) {
    const std::span<const Object> objects = seed->objects();
    if (!hasDefiner(objects) || wasLetGo(seed->path) || !trueRoots_.contains(seed->start.root)) continue;
    if (std::ranges::count(target.objects, objects.front().root, &Object::root) == 0) continue;
    target.cluster = seed->start.root->cluster;
    const auto isKustomization = [](const Object& object) { return definerOf(object) == Definer::kustomization; };
    if (!target.applier.name && !seed->isNamed && std::ranges::any_of(objects, isKustomization))
      target.applier.name = ApplierName::flux;
  }
}

void Roots::moveInto(Side& side) {
  side.hasRoots = hasRoots();
  const std::set<const Seed*> begun(begun_.begin(), begun_.end());
  for (Seed& seed : seeds_) {
    if (seed.job == nullptr) continue;
    if (!begun.contains(&seed) || isApplied(seed.file, false, seed.start.declared)) {
      side.reached.emplace(side.relative(seed.path));
      // Definers and findings may point into it.
      if (seed.rendered)
        side.absorb({.manifests = std::move(seed.rendered->manifests), .names = std::move(seed.rendered->names)});
      continue;
    }
    Side& own = *seed.rendered;
    for (Target& target : own.targets) adopt(target);
    if (wasLetGo(seed.path) && !seed.start.declared) {
      for (Target& target : own.targets) target.isTrial = true;
      std::ranges::move(std::exchange(own.targets, {}), std::back_inserter(own.trials));
      own.gaps.clear();
    }
    side.absorb(std::move(own));
  }
  for (const Seed* seed : begun_) side.reached.erase(std::string(side.relative(seed->path)));
  follower_->moveInto(side);
}

}  // namespace preroll::targets::gitops
