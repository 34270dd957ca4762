#include "cluster/pod_groups.h"

#include <algorithm>

#include "api/selector.h"

namespace preroll::cluster {
namespace {

/// Selectors that differ only in expressions that no index serves are each tried on every pod that they might select.
constexpr std::size_t maxFiltersPerBucket = 64;

}  // namespace

std::vector<Label> sortedLabels(const Field& map) {
  std::vector<Label> labels;
  labels.reserve(map.members().size());
  for (const Node& label : map.members()) labels.push_back({hashOf(label.key()), hashOf(label.text())});
  std::ranges::sort(labels);
  return labels;
}

Query::Query(const Place& where, const Field& written, bool plainMap)
    : place(where),
      selector(written ? written.node() : nullptr),
      labels(sortedLabels(plainMap ? written : written["matchLabels"])) {
  if (!plainMap && !written["matchExpressions"].items().empty()) expressions = written["matchExpressions"].node();
}

/// The selectors of one call. Each waits in a bucket named by the label values that it needs.
class PodGroups::Round {
 public:
  Round(PodGroups& owner, Reach reach, std::size_t queries) : owner_(owner), reach_(reach) {
    bySelector_.reserve(queries);
    buckets_.reserve(queries);
  }

  PodGroup* add(const Query& query) {
    wanted_ = query.labels;
    const bool filtered = query.expressions != nullptr;
    const Hash bucket = bucketOf(query.place, wanted_);
    PodGroup*& group = bySelector_[filtered ? combine(bucket, hashOf(toJson(*query.expressions))) : bucket];
    if (group != nullptr) return group;
    group = &owner_.groups_.emplace_back();
    if (filtered) {
      addFiltered(query, *group);
    } else {
      wait(query.place, {group, nullptr});
    }
    return group;
  }

  void fill() {
    for (const auto& [hash, keys] : keySets_) {
      if (keys.empty()) {
        for (std::size_t workload = 0; workload < owner_.workloads_.size(); ++workload) offer(workload, keys);
      } else if (const std::vector<std::size_t>* carriers = rarest(keys)) {
        for (const std::size_t workload : *carriers) offer(workload, keys);
      }
    }
  }

 private:
  struct Waiter {
    PodGroup* group;
    const Node* filter;  ///< The whole selector, if the bucket does not settle it.
  };

  Hash bucketOf(const Place& place, const std::vector<Label>& labels) const {
    Hash hash = place.within(reach_);
    for (const Label& label : labels) hash = combine(combine(hash, label.key), label.value);
    return hash;
  }

  /// Waits once for each value of the `In` expression that has fewest.
  void addFiltered(const Query& query, PodGroup& group) {
    Field choice;
    for (const Field expression : query.expressions->children()) {
      if (expression["operator"].string() != "In") continue;
      if (!choice || expression["values"].items().size() < choice["values"].items().size()) choice = expression;
    }
    if (!choice) {
      wait(query.place, {&group, query.selector});
      return;
    }
    const Label chosen{hashOf(choice["key"].string()), 0};
    const auto slot = wanted_.insert(std::lower_bound(wanted_.begin(), wanted_.end(), chosen), chosen);
    for (const Node& value : choice["values"].items()) {
      slot->value = hashOf(value.text());
      wait(query.place, {&group, query.selector});
    }
  }

  void wait(const Place& place, const Waiter& waiter) {
    const Hash bucket = bucketOf(place, wanted_);
    if (waiter.filter != nullptr && buckets_.count(bucket) >= maxFiltersPerBucket) {
      waiter.group->searched = false;
      return;
    }
    buckets_.emplace(bucket, waiter);
    Hash keySet = 0;
    for (const Label& label : wanted_) keySet = combine(keySet, label.key);
    keySets_.try_emplace(keySet, wanted_);
  }

  const std::vector<std::size_t>* rarest(const std::vector<Label>& keys) const {
    const std::vector<std::size_t>* fewest = nullptr;
    for (const Label& label : keys) {
      const auto found = owner_.carriers_.find(label.key);
      if (found == owner_.carriers_.end()) return nullptr;
      if (fewest == nullptr || found->second.size() < fewest->size()) fewest = &found->second;
    }
    return fewest;
  }

  void offer(std::size_t index, const std::vector<Label>& keys) {
    auto label = owner_.labels_[index].begin();
    const auto end = owner_.labels_[index].end();
    wanted_.clear();
    for (const Label& key : keys) {
      label = std::lower_bound(label, end, Label{key.key, 0});
      if (label == end || label->key != key.key) return;
      wanted_.push_back(*label);
    }
    Workload& workload = owner_.workloads_[index];
    if (workload.superseded) return;
    for (auto [at, last] = buckets_.equal_range(bucketOf(workload.place, wanted_)); at != last; ++at) {
      const auto [group, filter] = at->second;
      if (!group->searched || (!group->members.empty() && group->members.back() == &workload)) continue;
      if (filter == nullptr || api::selects(*filter, workload.labels())) group->members.push_back(&workload);
    }
  }

  PodGroups& owner_;
  Reach reach_;
  std::vector<Label> wanted_;  ///< Scratch space.
  std::unordered_map<Hash, PodGroup*> bySelector_;
  std::unordered_multimap<Hash, Waiter> buckets_;
  std::unordered_map<Hash, std::vector<Label>> keySets_;  ///< Only the labels' keys count.
};

void PodGroups::index(std::span<Workload> workloads, std::vector<std::vector<Label>> labels) {
  workloads_ = workloads;
  labels_ = std::move(labels);
  for (std::size_t index = 0; index < workloads.size(); ++index) {
    for (const Label& label : labels_[index]) carriers_[label.key].push_back(index);
  }
}

void PodGroups::select(std::span<Query> queries, Reach reach) {
  Round round(*this, reach, queries.size());
  for (Query& query : queries) {
    if (query.selector == nullptr) continue;
    if (query.result == nullptr || query.result->members.empty()) query.result = round.add(query);
  }
  round.fill();
}

}  // namespace preroll::cluster
