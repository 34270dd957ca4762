#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "manifest/target.h"
#include "rules/index/pod_groups.h"

namespace preroll::rules {

/// A Service or a PodDisruptionBudget that has a selector.
struct Selection {
  const Object* object = nullptr;
  Place place;
  bool isService = false;
  const PodGroup* pods = nullptr;
  bool selectsElsewhere = false;            ///< It has no pods, but would have some in another namespace.
  std::optional<std::int64_t> disruptions;  ///< How many pods a budget lets be down, where that can be counted.

  Field selector() const { return (*object)["spec"]["selector"]; }
};

/// What is known of one object of the target.
struct Entry {
  const Object* object = nullptr;
  bool rejected = false;
  plan::Plan* plan = nullptr;

  // Set by the index.
  Place place;
  const Object* earlier = nullptr;  ///< The same object, defined before.
  bool superseded = false;          ///< A later definition replaces this one.
  Workload* workload = nullptr;
  const Selection* selection = nullptr;
};

/// The objects of one side of a target, by name and by label. Rejected and superseded objects take part in
/// no relation but by name. Read-only once built.
class Index {
 public:
  /// `entries` has one for each of the target's objects, in order.
  Index(const Target& target, std::vector<Entry> entries, const plan::Options& options);
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;

  std::span<const Entry> entries() const { return entries_; }
  std::span<const Workload> workloads() const { return workloads_; }
  /// Null for an object of another target.
  const Entry* entryOf(const Object* object) const;

  /// The last definition of that object in the namespace of `place`.
  const Entry* find(const Place& place, std::string_view group, std::string_view kind, std::string_view name) const;
  /// A Deployment, StatefulSet or DaemonSet of that name.
  const Workload* namesake(const Place& place, std::string_view name) const;
  /// The first workload in the same folder and namespace.
  const Workload* neighbour(const Place& place) const;

  /// Whether the target is plain files that were found together, which nothing says are applied together.
  bool isLoose() const { return loose_; }
  /// Whether the folder's loose files define some object twice, and so cannot all be applied together.
  bool holdsAlternatives(const Place& place) const { return loose_ && withAlternatives_.contains(place.folder); }
  /// Whether every workload that the files of this namespace describe is in the index.
  bool isWhole(const Place& place) const { return complete_ && !withRejectedPods_.contains(place.ns); }
  /// Whether the namespace has a custom resource from which an operator may make pods.
  bool mayHaveOperatorPods(const Place& place) const { return withOperators_.contains(place.ns); }

  /// Whether a ConfigMap or Secret of the target has the key.
  bool hasKey(const Object& config, std::string_view key) const;

 private:
  struct Survey;

  Survey survey(Entry& entry) const;
  void addName(Entry& entry);
  void classify(Entry& entry, const Survey& survey);
  void addLargeKeys(const Object& config);
  void linkAutoscalers();
  void linkSelectors();

  std::vector<Entry> entries_;
  std::vector<Workload> workloads_;
  std::vector<Selection> selections_;
  std::vector<const Entry*> autoscalers_;
  PodGroups groups_;
  std::unordered_map<Hash, Entry*> names_;
  std::unordered_map<Hash, const Workload*> neighbours_;
  std::unordered_set<Hash> withRejectedPods_;
  std::unordered_set<Hash> withOperators_;
  std::unordered_set<Hash> withAlternatives_;
  std::unordered_set<Hash> largeKeys_;  ///< The keys of maps too long to search.
  bool complete_;
  bool loose_;
};

/// The kind that an autoscaler scales, and the field that names the object.
struct ScaleTarget {
  std::string_view group;
  std::string_view kind;
  Field name;
};

/// Nothing for an object that is no autoscaler.
std::optional<ScaleTarget> scaleTargetOf(const Object& object);

}  // namespace preroll::rules
