#include "plan/forecast.h"

#include <algorithm>

#include "api/pod.h"
#include "model/forecast.h"
#include "plan/spec.h"

namespace preroll::plan {
namespace {

std::vector<Step> stepsOf(const model::Spec& spec, model::State state, const model::Constraints& constraints) {
  std::vector<Step> steps;
  model::Events events;
  const model::Workload workload{spec, state, events};
  settle(workload);
  while (const auto next = nextToStart(spec, state, constraints)) {
    makeAvailable(workload, *next);
    settle(workload);
    appendSteps(spec, events, steps);
  }
  appendSteps(spec, events, steps);
  return steps;
}

Count outdatedIn(const model::Spec& spec, const model::State& state) {
  return state.totals().pods - state.totalsOf(spec.podTemplate).pods;
}

/// The state in which the pods that are not ready yet, and not of the wanted template, never will be.
model::State withOldPodsBroken(const model::Spec& spec, model::State state) {
  for (model::Group& group : state.groups) {
    if (group.pod.health == Health::waiting && group.pod.podTemplate != spec.podTemplate)
      group.pod.health = Health::broken;
  }
  return state;
}

std::string blockingPodFrom(const WorkloadState& current, const model::Spec& spec, const model::State& start) {
  return current.blockingPodOf(spec, runPodByPod(spec, withOldPodsBroken(spec, start), {}, model::Order::stated).state);
}

std::string stallReasonOf(const WorkloadState& current, const model::State& end) {
  if (end.totals().available < end.totals().pods) return "pods that are failing now stay unavailable";
  if (current.spec.kind != WorkloadKind::deployment) return "the controller has nothing more to do";
  return "the controller never finishes handling the change of replicas; scale in a separate apply";
}

Timing paceOf(const WorkloadState& current, const Options& options, Assumptions& assumptions) {
  Timing timing;
  const std::optional<Count> probed = startupOf(current.podTemplate()["spec"]);
  timing.startup = options.startup ? std::min<Count>(options.startup->count(), largestCount) : probed.value_or(1);
  if (!options.startup) assumptions.startup = {timing.startup, probed.has_value()};
  timing.minReady = countOf(current.stored["spec"]["minReadySeconds"]);
  for (const model::Place& place : placesOf(current.spec, current.state)) {
    const Field grace = current.treeOf(place.pod.podTemplate)["spec"]["terminationGracePeriodSeconds"];
    timing.grace = std::max(timing.grace, countOf(grace, 30));
  }
  return timing;
}

Capacity capacityOf(const WorkloadState& current, const model::Timeline& timeline) {
  const auto extra = [&](std::string_view resource, Count unit) {
    std::vector<Count> weights(current.templates.size());
    for (model::TemplateId id = 0; id < weights.size(); ++id) {
      weights[id] = api::milliRequestOf(current.treeOf(id)["spec"], resource) / unit;
    }
    const model::Timeline::Load load = timeline.load(weights);
    return load.peak - load.steady;
  };
  return {timeline.load(std::vector<Count>(current.templates.size(), 1)).peak, extra("cpu", 1), extra("memory", 1000)};
}

void estimateTime(const WorkloadState& current, const model::Constraints& constraints, const Options& options,
                  Timing timing, Forecast& forecast) {
  const model::Spec& spec = current.spec;

  // Before 1.34 a Parallel StatefulSet went on to the next pod as soon as one was ready.
  const bool skipsMinReady = spec.parallel && !spec.maxUnavailableGate && !options.server.atLeast(34);
  const Count last = skipsMinReady ? timing.minReady : 0;
  Count toAvailable = timing.startup + timing.minReady - last;
  // Before 1.35 a StatefulSet looks again only every minReadySeconds, counted from when it began on the pod.
  if (spec.kind == WorkloadKind::statefulSet && timing.minReady > last && !options.server.atLeast(35)) {
    const Count cycle = toAvailable + (forecast.outdatedAtStart > 0 ? timing.grace : 0);
    toAvailable += (timing.minReady - cycle % timing.minReady) % timing.minReady;
  }
  const model::Timeline timeline(spec, current.state, {toAvailable, timing.grace}, constraints);
  timing.total = std::min(timeline.seconds(), std::numeric_limits<Count>::max() - last) + last;
  timing.untilGone = std::max(timing.total, timeline.secondsUntilGone());

  // Once a Deployment has been complete, its deadline stays off for as long as all its pods are up to date.
  const bool armed = forecast.outdatedAtStart > 0 || current.state.progress != Progress::complete ||
                     current.state.find(spec.podTemplate) == nullptr;
  if (const auto deadline = progressDeadlineOf(current.stored); deadline && armed && !spec.paused) {
    const Count emptying = spec.strategy == StrategyType::recreate && forecast.outdatedAtStart > 0 ? timing.grace : 0;
    timing.deadline = emptying > *deadline ? *deadline : emptying + *deadline;
    timing.missesDeadline = std::max(emptying, timing.startup) > *deadline;
  }
  forecast.timing = timing;
  if (forecast.stall && forecast.stall->limit) return;  // It never reaches a steady state to measure against.
  forecast.capacity = capacityOf(current, timeline);
  forecast.capacity->peakPods = std::max(forecast.capacity->peakPods, forecast.bounds.maxPods);
}

}  // namespace

void appendSteps(const model::Spec& spec, model::Events& events, std::vector<Step>& steps) {
  for (const model::Event& event : events) {
    const bool isNew = event.pod.podTemplate == spec.podTemplate;
    const Count count = event.action == Action::scale ? 1 : event.count;
    const Count direction = event.action == Action::remove ? -1 : 1;
    for (Count done = 0; done < count; ++done) {
      Step step{event.action, event.revision, event.from, event.to, event.ordinal, event.totals, event.updated, isNew};
      const Count pending = (count - 1 - done) * direction;  // An event's totals are those after its last pod.
      step.totals.pods -= pending;
      if (event.pod.available()) step.totals.available -= pending;
      if (isNew) step.updated -= pending;
      if (step.ordinal) *step.ordinal += done * direction;
      steps.push_back(step);
    }
  }
  events.clear();
}

void describeEnd(const WorkloadState& current, const model::State& end, const Limits& limits, Forecast& forecast) {
  forecast.outcome = outcomeOf(current.spec, end);
  forecast.final = end.totals();
  forecast.outdatedAtEnd = outdatedIn(current.spec, end);
  if (current.spec.kind != WorkloadKind::replicaSet) forecast.history = end.history();
  forecast.revisions = current.rowsOf(end);
  forecast.conditions = current.conditionsOf(end);
  forecast.blockingPod = current.blockingPodOf(current.spec, end);
  if (forecast.outcome == Outcome::stalled) forecast.stall = limits.stallIn(end);
}

void describeFailure(const WorkloadState& current, const Limits& limits, Forecast& forecast) {
  const model::Spec& spec = current.spec;
  const model::State failed =
      runPodByPod(spec, current.state, limits.constraints({spec.podTemplate}), model::Order::stated).state;
  forecast.ifNewPodsFail = failed.totals();
  if (current.state.currentTemplate.value_or(spec.podTemplate) != spec.podTemplate) {
    model::Spec reverted = spec;
    reverted.podTemplate = *current.state.currentTemplate;
    forecast.podBlockingRevert = blockingPodFrom(current, reverted, failed);
  }
}

Forecast forecastFrom(const WorkloadState& current, const Limits& limits, const Options& options,
                      Assumptions& assumptions) {
  const model::Spec& spec = current.spec;
  const model::Constraints constraints = limits.constraints();
  const model::Run run = model::forecast(spec, current.state, constraints);
  Forecast forecast{
      .start = current.state.totals(), .outdatedAtStart = outdatedIn(spec, current.state), .bounds = run.bounds};
  describeEnd(current, run.state, limits, forecast);
  describeFailure(current, limits, forecast);
  if (forecast.outcome == Outcome::stalled && !forecast.stall)
    forecast.stall = {stallReasonOf(current, run.state), std::nullopt};
  if (forecast.blockingPod.empty() && spec.kind == WorkloadKind::statefulSet &&
      forecast.start.available < forecast.start.pods) {
    forecast.blockingPod = blockingPodFrom(current, spec, current.state);
  }

  if (std::max(forecast.start.pods, spec.replicas) <= maxListedPods && run.bounds.maxPods <= 4 * maxListedPods) {
    forecast.steps = stepsOf(spec, current.state, constraints);
    forecast.acts = !forecast.steps.empty();
  } else {
    forecast.stepsOmitted = forecast.acts = run.now.round > 0 || forecast.final != forecast.start;
  }
  if (!forecast.acts) return forecast;
  estimateTime(current, constraints, options, paceOf(current, options, assumptions), forecast);
  // The model has no clock, but a pod that never starts is sure to outlast the deadline.
  if (forecast.stall && forecast.stall->limit && forecast.timing->deadline)
    forecast.conditions->progressing = Progress::timedOut;
  return forecast;
}

AutoscaledRange worstOverRange(model::Spec spec, const api::Autoscaler& autoscaler) {
  const Count least = autoscaler.minReplicas;
  const Count most = autoscaler.maxReplicas;
  AutoscaledRange range{least, most, {most + 1, most}, {2, 1}};
  spec.paused = false;
  const auto consider = [&](Count replicas) {
    spec.replicas = std::clamp(replicas, least, most);
    spec.podTemplate = 0;
    model::State state = steadyState(spec);
    spec.podTemplate = 1;
    model::Events events;
    model::settle({spec, state, events});  // From a steady state, the first batch is as large as any.
    const Counts worst{state.totals().available, spec.replicas};
    if (worst.available < range.fewest.available) range.fewest = worst;
    if (worst.available * range.lowestShare.pods < range.lowestShare.available * worst.pods) range.lowestShare = worst;
  };
  // Percentages repeat every hundred replicas. Beyond that, only a partition and a fixed budget make corners.
  const Count partition = spec.partition.value_or(0);
  for (Count replicas = least; replicas <= std::min(most, least + 100); ++replicas) consider(replicas);
  if (most > least + 100) {
    const Count share = spec.maxUnavailable.percent ? std::min<Count>(spec.maxUnavailable.value, 99) : 0;
    for (Count step = 0; step <= 100; ++step) consider(partition * 100 / (100 - share) + step);
    consider(partition + spec.maxUnavailable.value);
    consider(most);
  }
  return range;
}

}  // namespace preroll::plan
