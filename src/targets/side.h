#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "manifest/reader.h"
#include "manifest/target.h"
#include "system/paths.h"
#include "targets/gap.h"
#include "targets/options.h"

namespace preroll::targets {

struct Skipped {
  std::string path;
  std::string reason;  ///< One of a few fixed phrases, such as "not Kubernetes": the summary counts by it.
};

/// A chart that Flux has packaged from a repository.
struct BuiltChart {
  Checkout checkout;
  std::string version;
  std::size_t settings = 0;  ///< A digest of what the HelmRelease asks for.
  std::size_t contents = 0;  ///< A digest of its files.
};

/// The line by which a report tells of a target that did not render.
std::string failureOf(std::string_view target, bool isAtBase, std::string_view why);

/// One side of a run.
struct Side {
  std::vector<Manifest> manifests;  ///< Owns what the targets point to.
  std::vector<Arena> names;         ///< Owns the namespaces that targets give their objects.
  std::vector<Target> targets;      ///< Those that Flux or Argo CD delivers come last, each after its parent.
  std::vector<Target> trials;       ///< Charts with their ci/ values, which have no other side.
  Diagnostics diagnostics;          ///< From reading and discovery.
  std::vector<Skipped> skipped;
  std::vector<Gap> gaps;
  std::vector<std::string> failures;  ///< Targets that did not render: the rest is reported, and the run exits 2.
  std::size_t files = 0;

  // For pairTargets.
  std::string folder;              ///< The folder that was read, if just one: targets pair by their names below it.
  std::vector<std::string> bases;  ///< Kustomizations that are no targets, because others build on them.
  bool snapshot = false;           ///< Files, a pipe or a cluster: its objects are the past of any target.
  std::vector<Target> departed;    ///< Objects that have left places which were not asked for, and may have moved.

  // Of a repository of Flux or Argo CD.
  bool hasRoots = false;
  std::set<std::string> reached;  ///< The overlays, charts and files that a root applies, as `relative` spells them.
  std::map<std::string, std::size_t> unapplied;   ///< The manifests that none does, each with a digest.
  std::map<std::string, BuiltChart> builtCharts;  ///< By the name of their target.
  std::set<std::string> secrets;                  ///< Values that went from Secrets into other objects.

  // Under a Selection. Both are by the target's name.
  std::map<std::string, Outline> leftOut;  ///< These targets are there without their objects.
  std::map<std::string, std::set<std::string>> apisAskedFor;

  /// Whether a target's name, or a failure, is that of a chart with one of its ci/ values.
  bool concernsTrial(std::string_view text) const;

  std::span<const Target> bare() const { return std::span(targets).first(targets.size() - delivered().size()); }
  std::span<const Target> delivered() const;

  /// Takes over what was rendered for another.
  void absorb(Side other);

  /// Adds a target with what its settings say.
  void add(Target target, const TargetSpec& spec, const LoadOptions& options);

  /// A copy of the text that lasts as long as this side.
  std::string_view keep(std::string_view name) { return names.emplace_back(name.size() + 1).copy(name); }

  /// A spelling that `old/prod` and `new/prod` share, when `old` and `new` are compared.
  std::string_view relative(std::string_view path) const {
    return !folder.empty() && isWithin(path, folder) ? pathBelow(path, folder) : path;
  }
};

}  // namespace preroll::targets
