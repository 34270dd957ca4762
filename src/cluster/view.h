#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "api/handling.h"
#include "cluster/owners.h"
#include "cluster/pod_groups.h"
#include "manifest/edit.h"
#include "manifest/target.h"

namespace preroll::cluster {

/// A Service or a PodDisruptionBudget that has a selector.
struct Selection {
  const Entry* entry = nullptr;
  const Object* object = nullptr;  ///< The entry's.
  Place place;
  bool isService = false;
  const PodGroup* pods = nullptr;
  bool selectsElsewhere = false;            ///< It has no pods, but would have some in another namespace.
  std::optional<std::int64_t> disruptions;  ///< How many pods a budget lets be down, where that can be counted.

  Field selector() const { return (*object)["spec"]["selector"]; }
};

/// What is known of one object of the target.
struct Entry {
  const Object* manifest = nullptr;  ///< As it was read.
  const Object* object = nullptr;    ///< As the server stores it. On the old side, that is taken to be as it was read.
  bool rejected = false;
  const Entry* before = nullptr;        ///< Its old self, in the view of the old side.
  api::Handling handling = {};          ///< On the old side, it is set only for an object that is gone.
  const Object* otherRender = nullptr;  ///< As its chart renders it one upgrade apart, if that differs.

  // Set by the view.
  Place place;
  const Entry* earlier = nullptr;  ///< The same object, defined before.
  bool superseded = false;         ///< A later definition replaces this one.
  Workload* workload = nullptr;
  const Selection* selection = nullptr;
  const Entry* rival = nullptr;                 ///< Of an autoscaler: the one before it that scales the same workload.
  const api::Autoscaler* autoscaler = nullptr;  ///< What scales it: one beside it, or one that the cluster has.

  void prefetch() const {
    manifest->prefetch();
    if (object != manifest) object->prefetch();
  }
  /// Where a field of the stored object is in the manifest, or would be.
  Field written(const Field& field) const { return originOf(field, *object->root, *manifest->root); }
};

/// An entry for each object as it was read.
std::vector<Entry> entriesFor(const Target& target);

/// What is around each object on one side of a target: its owners, autoscaler, Services and budgets. Rejected
/// and superseded objects take part in no relation but by name. Read-only once built.
class View {
 public:
  /// `entries` has one for each of the target's objects, in order. The target must outlive this.
  View(const Target& target, std::vector<Entry> entries, const Sizes& sizes);
  View(const View&) = delete;
  View& operator=(const View&) = delete;

  std::span<const Entry> entries() const { return entries_; }
  std::span<const Workload> workloads() const { return workloads_; }
  const Owners& owners() const { return owners_; }
  const Sizes& sizes() const { return sizes_; }

  /// The entry of a manifest. Null for one of another target.
  const Entry* entryOf(const Object* object) const;

  /// The last definition of that object in the namespace of `place`.
  const Entry* find(const Place& place, std::string_view group, std::string_view kind, std::string_view name) const;
  /// A Deployment, StatefulSet or DaemonSet of that name.
  const Workload* namesake(const Place& place, std::string_view name) const;
  /// The first workload in the same folder and namespace that is no hook.
  const Workload* neighbour(const Place& place) const;

  /// Whether the target is plain files that were found together, which nothing says are applied together.
  bool isLoose() const { return target_.isLoose(); }
  bool isRendered() const { return target_.rendered; }
  /// Whether the folder's loose files define some object twice, and so cannot all be applied together.
  bool holdsAlternatives(const Place& place) const { return isLoose() && withAlternatives_.contains(place.folder); }
  /// Whether they do so for several objects and in several pairs of files, as a collection of examples does.
  bool holdsManyAlternatives(const Place& place) const {
    return holdsAlternatives(place) && withAlternatives_.at(place.folder).areMany;
  }
  /// Null unless the target is a chart.
  const Release* release() const { return target_.release.get(); }
  /// Null unless an object of Flux or Argo CD defines the target.
  const Delivery* delivery() const { return target_.delivery.get(); }
  /// False if part of the target could not be read.
  bool isComplete() const { return target_.complete; }
  /// Whether an object of that kind may be missing only because it could not be read.
  bool mayLack(std::string_view kind) const { return target_.mayLack(kind); }

  /// Whether every workload that the files of this namespace describe is in the index.
  bool isWhole(const Place& place) const { return isComplete() && !withRejectedPods_.contains(place.ns); }
  /// Whether the namespace has a custom resource from which an operator may make pods.
  bool mayHaveOperatorPods(const Place& place) const { return withOperators_.contains(place.ns); }

  /// Whether a ConfigMap or Secret of the target has the key.
  bool hasKey(const Object& config, std::string_view key) const;
  /// The ConfigMaps and Secrets whose contents change, each with the keys that are added, changed or removed, in order.
  const std::map<const Entry*, std::vector<std::string_view>>& changedConfigs() const { return changedConfigs_; }

 private:
  struct Survey;
  struct Alternatives {
    const Entry* first;  ///< The first entry of the folder that repeats one of another file.
    bool areMany = false;
  };

  Survey survey(Entry& entry) const;
  void addName(Entry& entry);
  void classify(Entry& entry, const Survey& survey);
  void addLargeKeys(const Object& config);
  void linkAutoscalers();
  void countReplicas(Workload& workload) const;
  void linkSelectors();
  void linkReloads();

  const Target& target_;
  std::vector<Entry> entries_;
  std::vector<Workload> workloads_;
  std::vector<Selection> selections_;
  std::vector<Entry*> autoscalerEntries_;
  std::deque<api::Autoscaler> autoscalers_;
  std::map<const Entry*, std::vector<std::string_view>> changedConfigs_;
  std::deque<Entry> nearbyConfigs_;  ///< Those that change in other targets of the cluster.
  Owners owners_;
  Sizes sizes_;
  PodGroups groups_;
  std::unordered_map<Hash, Entry*> names_;
  std::unordered_map<Hash, const Workload*> neighbours_;
  std::unordered_set<Hash> withRejectedPods_;
  std::unordered_set<Hash> withOperators_;
  std::unordered_map<Hash, Alternatives> withAlternatives_;  ///< By folder.
  std::unordered_set<Hash> largeKeys_;                       ///< The keys of maps too long to search.
};

}  // namespace preroll::cluster
