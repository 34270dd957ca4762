#include "model/state.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace preroll::model {
namespace {

void add(Counts& counts, Pod pod, Count count) {
  if (pod.exists()) counts.pods += count;
  if (pod.available()) counts.available += count;
}

/// Whether the strategy leaves every outdated pod that there is alone.
bool keepsOutdatedPods(const Spec& spec, const State& state) {
  if (spec.strategy == StrategyType::onDelete || spec.strategy == StrategyType::none) return true;
  if (spec.kind != WorkloadKind::statefulSet) return false;
  return std::ranges::all_of(spansOf(state, spec.firstOrdinal + spec.partition.value_or(0), endOfOrdinals(state)),
                             [&](const Span& span) { return span.pod.podTemplate == spec.podTemplate; });
}

}  // namespace

Counts State::totals() const {
  Counts counts;
  for (const Group& group : groups) {
    add(counts, group.pod, group.count);
    add(counts, group.surge, group.count);
  }
  for (const Group& group : misscheduled) add(counts, group.pod, group.count);
  return counts;
}

Counts State::totalsOf(TemplateId podTemplate) const {
  Counts counts;
  for (const Group& group : groups) {
    if (group.pod.podTemplate == podTemplate) add(counts, group.pod, group.count);
    if (group.surge.podTemplate == podTemplate) add(counts, group.surge, group.count);
  }
  return counts;
}

const Revision* State::find(TemplateId podTemplate) const {
  for (const Revision& revision : revisions) {
    if (revision.podTemplate == podTemplate) return &revision;
  }
  return nullptr;
}

Revision* State::find(TemplateId podTemplate) { return const_cast<Revision*>(std::as_const(*this).find(podTemplate)); }

Count State::numberOf(TemplateId podTemplate) const {
  const Revision* revision = find(podTemplate);
  return revision != nullptr ? revision->number : 0;
}

std::vector<Count> State::history() const {
  std::vector<Count> numbers;
  numbers.reserve(revisions.size());
  for (const Revision& revision : revisions) numbers.push_back(revision.number);
  std::ranges::sort(numbers);
  return numbers;
}

void State::tidy(WorkloadKind kind) {
  const bool ordinals = kind == WorkloadKind::statefulSet;
  std::size_t kept = 0;
  for (const Group& group : groups) {
    if (group.count == 0) continue;
    std::size_t like = ordinals && kept > 0 ? kept - 1 : 0;
    while (like < kept && !groups[like].isLike(group)) ++like;
    if (like < kept) {
      groups[like].count += group.count;
    } else {
      groups[kept++] = group;
    }
  }
  if (ordinals && kept > 0 && groups[kept - 1].pod.health == Health::missing) --kept;
  groups.resize(kept);
}

void State::assign(Count first, Count count, Pod pod) {
  std::vector<Group> result;
  result.reserve(groups.size() + 3);
  for (const Span& span : spansOf(*this, 0, first)) result.push_back({span.pod, span.count});
  result.push_back({pod, count});
  for (const Span& span : spansOf(*this, first + count, endOfOrdinals(*this))) result.push_back({span.pod, span.count});
  groups = std::move(result);
  tidy(WorkloadKind::statefulSet);
}

std::vector<Span> spansOf(const State& state, Count first, Count end) {
  std::vector<Span> spans;
  const auto clip = [&](Count from, Count to, Pod pod) {
    from = std::max(from, first);
    to = std::min(to, end);
    if (from < to) spans.push_back({from, to - from, pod});
  };
  Count next = 0;
  for (const Group& group : state.groups) {
    clip(next, next + group.count, group.pod);
    next += group.count;
  }
  clip(next, end, Pod());
  return spans;
}

Count endOfOrdinals(const State& state) {
  Count end = 0;
  for (const Group& group : state.groups) end += group.count;
  return end;
}

State steadyState(const Spec& spec) {
  State state;
  Revision& revision = state.revisions.emplace_back(Revision{spec.podTemplate, 1});
  if (spec.kind == WorkloadKind::deployment) {
    revision.size = spec.replicas;
    revision.desiredReplicas = spec.replicas;
    revision.maxReplicas = spec.replicas + allowanceOf(spec).surge;
    state.progress = Progress::complete;
  }
  if (spec.kind == WorkloadKind::statefulSet) {
    state.groups.push_back({Pod(), spec.firstOrdinal});
    state.currentTemplate = spec.podTemplate;
    state.currentReplicas = spec.replicas;
  }
  state.groups.push_back({{spec.podTemplate, Health::available}, spec.replicas});
  state.tidy(spec.kind);
  return state;
}

State emptyState(const Spec& spec) {
  State state;
  if (spec.kind == WorkloadKind::daemonSet && spec.replicas > 0) state.groups.push_back({Pod(), spec.replicas});
  return state;
}

Allowance allowanceOf(const Spec& spec) {
  if (spec.strategy != StrategyType::rollingUpdate) return {};
  if (spec.kind == WorkloadKind::statefulSet) {
    return {0, spec.maxUnavailableGate ? std::max<Count>(1, spec.maxUnavailable.roundedDown(spec.replicas)) : 1};
  }
  const bool deployment = spec.kind == WorkloadKind::deployment;
  Allowance allowance{
      std::min<Count>(spec.maxSurge.roundedUp(spec.replicas), std::numeric_limits<std::int32_t>::max()),
      deployment ? spec.maxUnavailable.roundedDown(spec.replicas) : spec.maxUnavailable.roundedUp(spec.replicas)};
  if (allowance.surge == 0 && allowance.unavailable == 0) allowance.unavailable = 1;
  allowance.unavailable = std::min(allowance.unavailable, spec.replicas);
  return allowance;
}

Outcome outcomeOf(const Spec& spec, const State& state) {
  const Counts wanted{spec.replicas, spec.replicas};
  const bool whole = state.totals() == wanted;
  const bool updated = state.totalsOf(spec.podTemplate) == wanted;
  if (spec.paused)
    return whole && updated && state.find(spec.podTemplate) != nullptr ? Outcome::complete : Outcome::paused;
  if (!whole) return Outcome::stalled;
  if (updated) return Outcome::complete;
  return keepsOutdatedPods(spec, state) ? Outcome::partial : Outcome::stalled;
}

}  // namespace preroll::model
