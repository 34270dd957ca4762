#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cluster/workload.h"

namespace preroll::cluster {

/// The workloads whose pods a selector selects. Equal selectors in one place share a group.
struct PodGroup {
  std::vector<Workload*> members;  ///< In the target's order.
  bool searched = true;            ///< False if the selector was too costly to evaluate: it then has no members.

  std::int64_t replicas = 0;             ///< Of all members.
  bool countable = true;                 ///< Whether `replicas` is all the pods that there will be.
  const Workload* unscalable = nullptr;  ///< A DaemonSet, or a Job whose pods stay, among the members.
  std::vector<const Entry*> services;
  const Selection* budget = nullptr;
  FirstBudgets budgets = {};
  std::vector<std::string_view> portNames;  ///< Sorted. Only for a group with services.
  bool portsKnown = true;                   ///< False if something may add containers to the pods.
};

struct Label {
  Hash key;
  Hash value;
  auto operator<=>(const Label&) const = default;
};

std::vector<Label> sortedLabels(const Field& map);

/// A selector to evaluate. A missing one gets no result.
struct Query {
  Query() = default;
  /// A `plainMap` is as in a Service, without `matchLabels`.
  Query(const Place& where, const Field& written, bool plainMap = false);

  Place place;
  const Node* selector = nullptr;
  std::vector<Label> labels;  ///< Those that it needs, sorted.
  const Node* expressions = nullptr;
  PodGroup* result = nullptr;
};

/// Evaluates many selectors in one pass over the pods for each distinct set of label keys, so the time is linear
/// however many objects share a label.
class PodGroups {
 public:
  /// `workloads` must not move while the groups are in use. `labels` has the sorted labels of each one's pods.
  void index(std::span<Workload> workloads, std::vector<std::vector<Label>> labels);

  /// Sets the result of each query that has found no member yet.
  void select(std::span<Query> queries, Reach reach);

  std::deque<PodGroup>& all() { return groups_; }

 private:
  class Round;

  std::span<Workload> workloads_;
  std::vector<std::vector<Label>> labels_;                       ///< Each workload's, sorted.
  std::unordered_map<Hash, std::vector<std::size_t>> carriers_;  ///< The workloads that have each key.
  std::deque<PodGroup> groups_;
};

}  // namespace preroll::cluster
