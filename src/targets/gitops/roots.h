#pragma once

#include <memory>

#include "targets/gitops/seeds.h"
#include "targets/render_all.h"

namespace preroll::targets::gitops {

/// Finds the roots among all that was discovered, and follows them. What they reach is not judged by itself too.
class Roots {
 public:
  /// Renders and follows everything. `side` is the one being read, of which only the folder is known yet.
  Roots(const Discovery& discovery, std::span<const PlainFile> files, const Tree& tree, const LoadOptions& options,
        const Past& past, const Side& side, Renders& renders);

  enum class Standing {
    alone,      ///< It is judged as it is.
    applied,    ///< Some target holds it.
    unapplied,  ///< The repository has roots, and none reaches it.
  };
  Standing standingOf(const std::string& file, bool isNamed, std::optional<std::size_t> declared) const;

  /// Gives the target of some plain files the cluster and the applier of the root that they make, if they make one.
  void adopt(Target& target) const;

  /// Adds the targets of the overlays and charts that are left, and then all that were followed.
  void moveInto(Side& side);

 private:
  void followAll();
  void take(Seed::Turn turn);
  void begin(Seed& seed);
  /// Takes stock of what has been followed so far.
  void survey();
  /// What a cluster that was left out may read is not judged by itself.
  void surveyLeftOut(const Seed& seed);
  /// A file that would be a root if it parsed, or that was part of one, is not passed over as applied by nothing.
  void keepBrokenRoots();
  /// Whether any seed was followed that another turns out to apply.
  bool dropApplied();
  bool hasRoots() const { return !trueRoots_.empty() || hasLeftOutRoots_; }
  bool isApplied(const std::string& absolute, bool isNamed, std::optional<std::size_t> declared) const;
  /// Whether the old side had a root that reached it, and the new one has none that does.
  bool wasLetGo(const std::string& path) const;

  const Discovery& discovery_;
  std::span<const PlainFile> files_;
  const Tree& tree_;
  const LoadOptions& options_;
  const Past& past_;
  const Side& side_;
  Renders& renders_;
  ChartStores stores_;
  std::vector<Seed> seeds_;
  std::set<const Seed*> dropped_;
  Inventory everywhere_;

  // Of one attempt.
  std::map<std::string, Root> roots_;
  std::optional<Follower> follower_;
  std::vector<Seed*> begun_;
  std::map<std::string, std::set<const Start*>, std::less<>> readers_;  ///< By absolute path.
  std::set<std::string, std::less<>> readElsewhen_;
  std::set<std::string, std::less<>> mayBeRead_;
  std::set<std::string, std::less<>> builtFolders_;
  std::set<const Root*> trueRoots_;                  ///< Those that reach something in this repository.
  std::set<std::string, std::less<>> governed_;      ///< The folders that were asked for and hold a true root.
  std::set<std::string, std::less<>> clusterFiles_;  ///< The plain files and folders that make a root.
  bool hasLeftOutRoots_ = false;
  bool isPartial_ = false;  ///< Some target that may hold definers does not render.
};

}  // namespace preroll::targets::gitops
