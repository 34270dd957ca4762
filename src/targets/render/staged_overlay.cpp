#include "targets/render/staged_overlay.h"

#include <algorithm>

#include "manifest/edit.h"
#include "support/format.h"
#include "support/text.h"
#include "targets/render/render.h"

namespace preroll::targets {
namespace {

constexpr const char* ownPlace = "repository";

/// The kustomization with another entry in the place of a base, or with none.
std::string withBaseReplaced(const std::string& text, std::string_view address,
                             const std::optional<std::string>& path) {
  const Manifest parsed = parseDocuments("", text);
  Arena arena;
  Draft root(firstDocument(parsed), arena);
  for (const char* key : {"resources", "bases", "components"}) {
    std::vector<Node> items;
    for (const Node& item : root[key].items()) {
      if (item.text() != address) items.push_back(item);
      if (item.text() == address && path) items.push_back(stringNode(*path, arena));
    }
    if (root[key]) root.set(key, Node::container(Type::list, items, arena));
  }
  return toJson(root.finish());
}

/// The way from one staged file to another.
std::string wayBetween(const std::string& from, const std::string& to) {
  std::string way;
  for (auto up = std::ranges::count(from, '/'); up > 0; --up) way += "../";
  return way + to;
}

}  // namespace

Invocation kustomizeCommand(const std::string& folder, const References& references,
                            const std::string& kubernetesVersion) {
  Invocation command{.words = {"kustomize", "build", folder}};
  static const bool hasKustomize = isInstalled("kustomize");
  if (!hasKustomize) {
    if (!isInstalled("kubectl")) throw Failure("neither kustomize nor kubectl is installed, or on PATH");
    command.words = {"kubectl", "kustomize", folder};
  }
  if (references.usesHelm) command.words.emplace_back("--enable-helm");
  // The flag would override a version that the kustomization gives.
  if (references.usesHelm && !references.setsKubeVersion && !kubernetesVersion.empty())
    command.words.push_back("--helm-kube-version=" + withPatch(kubernetesVersion));
  return command;
}

std::string questionOf(const StagedFiles& files, const Invocation& command) {
  const std::string& folder = command.words[2];
  std::string question;
  for (const std::string& word : command.words) question += (&word != &folder ? word : "") + '\0';
  // A sum does not depend on the order, which the place of the folder may change.
  std::size_t sum = 0;
  for (const auto& [path, text] : files)
    sum += std::hash<std::string>()(fmt::format("{} {}", std::hash<std::string>()(text), relativePath(path, folder)));
  return fmt::format("{} {} {}", question, files.size(), sum);
}

void requireOverlay(const std::string& target, const StagedFiles& files, const References& references,
                    const std::string& question, const LoadOptions& options) {
  if (!options.selection || options.selection->insistsOn(target, references.files)) return;
  Outline outline{.digest = std::hash<std::string>()(question),
                  .hasUnseenPart = options.allowNetwork && !references.remote.empty()};
  for (const auto& [path, text] : files) outline.manifests.push_back(options.selection->read(text));
  if (references.usesHelm) outline.templates = outline.manifests;
  options.selection->require(target, std::move(outline));
}

std::string buildFiles(const StagedFiles& files, Invocation command, const LoadOptions& options,
                       const std::string& prefix) {
  return options.renders->outputOf(questionOf(files, command), [&] {
    const TemporaryFolder scratch;
    const std::string top = realPath(scratch.path());
    std::vector<std::string> written;
    for (const auto& [path, text] : files) {
      makeFolder(std::string(parentOf(written.emplace_back(joinPath(top, path)))));
      writeFile(written.back(), text);
    }
    command.words[2] = joinPath(top, command.words[2]);
    return runRenderer(std::move(command), options, joinPath(top, prefix) + '/', "", written);
  });
}

StagedOverlay::StagedOverlay(const Checkout& checkout, const std::string& folder, const Field& edited)
    : checkout_(checkout), folder_(folder) {
  Kustomizations kustomizations(checkout.tree);
  const Kustomization* own = kustomizations.in(folder);
  const std::string file = own != nullptr ? own->file : joinPath(folder, "kustomization.yaml");
  if (edited) {
    edited_ = toJson(*edited.node());
    kustomizations.replace(file, edited);
  }
  references_ = kustomizations.allReferences(folder);
}

void StagedOverlay::gather(const Patterns& hidden, const Checkout& here, const LoadOptions& options) {
  gather(ownPlace, hidden, here, options, 0);
}

void StagedOverlay::gather(const std::string& place, const Patterns& hidden, const Checkout& here,
                           const LoadOptions& options, int depth) {
  for (const auto* paths : {&references_.files, &references_.folders, &references_.absent}) {
    for (const std::string& path : *paths) checkout_.confine(path);
  }
  if (!references_.refusal.empty()) throw Failure(references_.refusal);
  if (!references_.missing.empty()) throw Failure(references_.missing + ", which does not exist");
  if (references_.fetchesChart && !options.allowNetwork)
    throw Unavailable("a chart that its kustomization names is not here",
                      "pass --allow-network, or keep the chart in its chartHome");

  const auto staged = [&](const std::string& path) { return joinPath(place, checkout_.below(path)); };
  const auto add = [&](const std::string& path) {
    if (hidden.size() == 0 || !hidden.hides(absolutePath(path))) files_[staged(path)] = checkout_.tree.textOf(path);
  };
  std::ranges::for_each(references_.files, add);
  for (const std::string& chart : references_.charts) {
    for (const std::string& file : checkout_.filesIn(chart)) {
      checkout_.confine(file);
      add(file);
    }
  }
  if (!edited_.empty()) files_[staged(references_.files.front())] = edited_;

  for (const auto& [file, address] : references_.remoteBases) {
    std::optional<std::string> path = gatherBase(address, place, here, options, depth);
    if (!path && options.allowNetwork) continue;
    if (!path) leftOut_.push_back(address);
    if (path) path = wayBetween(staged(file), *path);
    files_[staged(file)] = withBaseReplaced(files_[staged(file)], address, path);
  }
  const auto isBase = [&](const RemoteBase& base) { return shownAddress(base.address) == references_.remote; };
  if (!references_.remote.empty() && !options.allowNetwork && std::ranges::none_of(references_.remoteBases, isBase))
    throw Unavailable(references_.remote + " is not here", "pass --allow-network, or vendor it");
}

std::optional<std::string> StagedOverlay::gatherBase(const std::string& address, const std::string& place,
                                                     const Checkout& here, const LoadOptions& options, int depth) {
  constexpr int deepestBase = 8;
  const auto found = options.repositories->findBase(address, here, options);
  if (!found) return std::nullopt;
  if (depth == deepestBase) throw Failure("its remote bases form a cycle");
  const auto& [checkout, path] = *found;
  const std::string own = fmt::format("{}-{}", place, files_.size());
  if (isRegularFile(checkout.tree.onDisk(path)))
    return files_.emplace(own + ".yaml", checkout.tree.textOf(path)).first->first;

  StagedOverlay base(checkout, path, {});
  if (base.references_.files.empty()) throw Failure("there is no kustomization in " + path);
  base.gather(own, {}, here, options, depth + 1);
  files_.merge(base.files_);
  leftOut_.insert(leftOut_.end(), base.leftOut_.begin(), base.leftOut_.end());
  references_.usesHelm = references_.usesHelm || base.references_.usesHelm;
  return joinPath(own, checkout.below(path));
}

std::string StagedOverlay::build(const std::string& target, const std::string& kubernetesVersion,
                                 const LoadOptions& options) const {
  Invocation command = kustomizeCommand(joinPath(ownPlace, checkout_.below(folder_)), references_, kubernetesVersion);
  const bool hasLocalBases =
      std::ranges::any_of(files_, [](const auto& file) { return !isWithin(file.first, ownPlace); });
  if (references_.leavesFolder || hasLocalBases) command.words.emplace_back(withoutRestrictions);
  if (options.selection) {
    std::string question = questionOf(files_, command);
    for (const std::string& address : leftOut_) question += address + '\n';
    requireOverlay(target, files_, references_, question, options);
  }
  return buildFiles(files_, std::move(command), options, ownPlace);
}

}  // namespace preroll::targets
