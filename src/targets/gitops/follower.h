#pragma once

#include <deque>
#include <map>
#include <set>

#include "targets/gitops/request.h"

namespace preroll::targets::gitops {

/// Where following starts: a file, an overlay or a chart that has definers.
struct Start {
  Root* root = nullptr;
  const TargetSpec* spec = nullptr;
  std::optional<std::size_t> declared;
  StartingOverlay overlay;
};

/// Follows definers, and those that their targets hold, in waves. A wave is rendered in parallel, and sees the sources
/// and ConfigMaps of all earlier ones.
class Follower {
 public:
  /// One definer, once for each cluster.
  struct Task {
    Object object;
    Definer definer;
    const Start* start;
    const Task* parent;
    bool isOrphan;  ///< It has left the manifests, and stays in the cluster.
    std::string name;
    Followed result;
    std::string failure;
    int rounds = 0;
    bool isDone = false;
    bool isDropped = false;
  };

  /// `side` is the one being read, of which only the folder is known yet.
  Follower(const LoadOptions& options, const Past& past, const Side& side, ChartStores& stores);

  /// Adds the objects to the start's root, and queues the definers among them. `start` must outlive this.
  void add(std::span<const Object> objects, const Start& start, const Task* parent = nullptr);

  /// The same for objects that one of them applies, with its patches and variables. The others are followed as they
  /// are written only if that one does not give them.
  void addThrough(const Object& bootstrap, std::span<const Object> objects, const Start& start);

  /// Follows all that is queued. HelmReleases come last, or are left for a later call.
  void run(bool withReleases);

  const std::deque<Task>& tasks() const { return tasks_; }

  /// Adds the targets, with their findings and failures.
  void moveInto(Side& side);

 private:
  void queue(const Object& object, Definer definer, const Start& start, const Task* parent, bool isOrphan);
  void prepare(Task& task, const std::string& destination);
  bool takeOwnDefinition(Task& task);
  std::vector<Task*> nextWave(bool withReleases);
  void follow(Task& task) const;
  void addObjectsOf(Task& task);
  const Target* formerOf(const Task& task) const;

  const LoadOptions& options_;
  const Past& past_;
  const Side& side_;
  ChartStores& stores_;
  std::map<std::string, const Target*> former_;  ///< By keyOfDelivery.
  std::deque<Task> tasks_;
  std::vector<Task*> waiting_;
  std::map<std::string, Task*> byName_;
  std::vector<std::pair<const Task*, std::vector<Object>>> orphans_;
  std::vector<std::pair<const Start*, std::span<const Object>>> asWritten_;
  Diagnostics diagnostics_;
  std::vector<std::string> failures_;
};

}  // namespace preroll::targets::gitops
