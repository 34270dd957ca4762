#pragma once

#include "targets/gitops/follower.h"

namespace preroll::targets::gitops {

/// A plain file that was read as manifests.
struct PlainFile {
  const Manifest* manifest = nullptr;
  const PlainGroup* group = nullptr;
  bool isNamed = false;
};

/// An overlay, a chart or a plain file that may be a root.
struct Seed {
  /// In the order of their turns. What an earlier turn reaches is never rendered by itself.
  enum class Turn {
    first,   ///< It seems to have Kustomizations or Applications, and to lie where no other leads.
    second,  ///< It seems to have some, and another may lead to it.
    last,
  };

  std::string path;  ///< Of the file, or of the overlay's or chart's folder.
  std::string file;  ///< Absolute. Whatever reads this applies the seed.
  Start start;
  const RenderJob* job = nullptr;
  const PlainFile* plain = nullptr;
  Turn turn = Turn::last;
  bool isNamed = false;
  std::optional<Side> rendered;

  std::span<const Object> objects() const;
};

/// Whether the text, of a file or a template, seems to have a Kustomization or an Application.
bool mentionsDefiner(std::string_view text);

/// Every job, and each plain file that has a definer. Goes by text alone, so nothing is rendered.
std::vector<Seed> seedsAmong(const Discovery& discovery, std::span<const PlainFile> files, const Tree& tree);

/// The name of the root that a seed belongs to. That of a Flux root is the cluster's folder.
std::string rootNameOf(const Seed& seed, std::span<const Seed> all, const Tree& tree);

/// The top of the repository, as a seed's definers mean it. It lies in git's repository, or else in a folder that was
/// asked for.
std::string repositoryOf(const Seed& seed, const Discovery& discovery, const Tree& tree);

}  // namespace preroll::targets::gitops
