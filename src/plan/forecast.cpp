#include "plan/forecast.h"

#include <algorithm>

#include "api/pod.h"
#include "model/forecast.h"
#include "model/scheduling/capacity.h"
#include "plan/room/fix.h"
#include "plan/room/outlook.h"
#include "plan/spec.h"
#include "plan/startup.h"
#include "plan/steps.h"

namespace preroll::plan {
namespace {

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

/// A Deployment's rolling update does not wait for old pods to terminate, but its new pods do if they need the room.
std::optional<model::Duration> waitingForRoom(const Room& room, const model::Timeline& timeline, model::Pace pace) {
  const model::Spec& spec = room.current().spec;
  const Placement* placement = room.placement();
  const model::Constraints constraints = room.limits().constraints();
  const model::Setting setting{spec, constraints, placement != nullptr ? &placement->nodes().model() : nullptr};
  if (spec.kind != WorkloadKind::deployment || spec.strategy != StrategyType::rollingUpdate ||
      !model::isPlayable(mostPodsIn(spec, room.current().state), placement != nullptr ? setting.nodes->count() : 1))
    return std::nullopt;
  const auto isReached = [&](const model::Limit& limit) {
    std::vector<Count> weights = limit.holds;
    weights.resize(room.current().templates.size());
    return timeline.load(weights).peak > limit.capacity - limit.need;
  };
  const bool mayLackNodes = placement != nullptr && !hasRoomForBothVersions(setting, placement->start());
  if (!mayLackNodes && std::ranges::none_of(constraints.limits, isReached)) return std::nullopt;
  const model::Situation start = placement != nullptr ? placement->start() : model::Situation{room.current().state};
  std::optional<model::Duration> longest;
  for (const model::Tactic tactic : std::span(model::tactics).first(mayLackNodes ? model::tactics.size() : 1))
    longest = std::max(longest, durationWithWaiting(setting, start, pace, tactic));
  return longest;
}

void estimateTime(const Room& room, const Options& options, Timing timing, Forecast& forecast) {
  const WorkloadState& current = room.current();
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
  const model::Timeline timeline(spec, current.state, {toAvailable, timing.grace}, room.limits().constraints());
  timing.total = std::min(timeline.seconds(), std::numeric_limits<Count>::max() - last) + last;
  timing.untilGone = std::max(timing.total, timeline.secondsUntilGone());
  const auto waiting = forecast.stall ? std::nullopt : waitingForRoom(room, timeline, {toAvailable, timing.grace});
  const bool waits = waiting && waiting->untilDone > timing.total;
  if (waits) {
    timing.total = waiting->untilDone;
    timing.untilGone = waiting->untilGone;
  }

  // Once a Deployment has been complete, its deadline stays off for as long as all its pods are up to date.
  const bool armed = forecast.outdatedAtStart > 0 || current.state.progress != Progress::complete ||
                     current.state.find(spec.podTemplate) == nullptr;
  if (const auto deadline = progressDeadlineOf(current.stored); deadline && armed && !spec.paused) {
    const Count emptying = spec.strategy == StrategyType::recreate && forecast.outdatedAtStart > 0 ? timing.grace : 0;
    timing.deadline = emptying > *deadline ? *deadline : emptying + *deadline;
    timing.missesDeadline = std::max(emptying, timing.startup + (waits ? timing.grace : 0)) > *deadline;
  }
  forecast.timing = timing;
  if (forecast.stall && forecast.stall->limit) return;  // It never reaches a steady state to measure against.
  forecast.capacity = capacityOf(current, timeline);
  forecast.capacity->peakPods = std::max(forecast.capacity->peakPods, forecast.bounds.maxPods);
}

/// Goes by counts: the controller, and the limits.
Forecast forecastByCount(const Room& room) {
  const WorkloadState& current = room.current();
  const model::Spec& spec = current.spec;
  const model::Constraints constraints = room.limits().constraints();
  const model::Run run = model::forecast(spec, current.state, constraints);
  Forecast forecast{
      .start = current.state.totals(), .outdatedAtStart = outdatedIn(spec, current.state), .bounds = run.bounds};
  describeEnd(current, run.state, forecast);
  if (std::max(forecast.start.pods, spec.replicas) <= maxListedPods && run.bounds.maxPods <= 4 * maxListedPods) {
    model::Events events = model::Path::byCount(spec, current.state, constraints).events;
    appendSteps(spec, events, forecast.steps);
    forecast.acts = !forecast.steps.empty();
  } else {
    forecast.stepsOmitted = forecast.acts = run.now.round > 0 || forecast.final != forecast.start;
  }
  if (forecast.outcome != Outcome::stalled) return forecast;
  forecast.stall = room.limits().stallIn(run.state).value_or(Stall{stallReasonOf(current, run.state), std::nullopt});
  forecast.stall->step = lastStepNumber(forecast.steps);
  forecast.stall->available = forecast.final.available;
  return forecast;
}

/// Lets the nodes have their say. A stall that is certain there takes the place of the way that counting found.
void addOutlook(const Room& room, Forecast& forecast) {
  if (room.placement() == nullptr || forecast.outcome == Outcome::paused) return;
  Outlook outlook = outlookOf(room);
  if (!forecast.stall) forecast.mayStall = std::move(outlook.possibleStall);
  if (!outlook.certainStall) return;
  model::Path& path = *outlook.certainStall;
  const Stall stall = stallAfter(path, room);
  if (stall.limit || !forecast.stall) forecast.stall = stall;
  forecast.stall->available = stall.available;
  describeEnd(room.current(), path.end.state, forecast);
  if (forecast.stepsOmitted) return;
  forecast.steps.clear();
  appendSteps(room.current().spec, path.events, forecast.steps);
  forecast.acts = !forecast.steps.empty();

  forecast.bounds = Bounds::at(forecast.start);
  for (const Step& step : forecast.steps) forecast.bounds.include(step.totals);
}

}  // namespace

void describeEnd(const WorkloadState& current, const model::State& end, Forecast& forecast) {
  forecast.outcome = outcomeOf(current.spec, end);
  forecast.final = end.totals();
  forecast.outdatedAtEnd = outdatedIn(current.spec, end);
  if (current.spec.kind != WorkloadKind::replicaSet) forecast.history = end.history();
  forecast.revisions = current.rowsOf(end);
  forecast.conditions = current.conditionsOf(end);
  forecast.blockingPod = current.blockingPodOf(current.spec, end);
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

Forecast forecastIn(const Room& room, const Options& options, Assumptions& assumptions) {
  const WorkloadState& current = room.current();
  Forecast forecast = forecastByCount(room);
  addOutlook(room, forecast);
  describeFailure(current, room.limits(), forecast);
  if (forecast.blockingPod.empty() && current.spec.kind == WorkloadKind::statefulSet &&
      forecast.start.available < forecast.start.pods) {
    forecast.blockingPod = blockingPodFrom(current, current.spec, current.state);
  }
  if (const auto& stall = forecast.mayStall ? forecast.mayStall->stall : forecast.stall)
    forecast.fix = smallestFix(room, *stall);
  if (!forecast.acts) return forecast;
  estimateTime(room, options, paceOf(current, options, assumptions), forecast);
  // The model has no clock, but a pod that never starts is sure to outlast the deadline.
  if (forecast.stall && forecast.stall->limit && forecast.timing->deadline)
    forecast.conditions->progressing = Progress::timedOut;
  return forecast;
}

void describeNodes(const Room& room, Assumptions& assumptions) {
  const Placement* placement = room.placement();
  if (placement == nullptr) return;
  const WorkloadNodes& nodes = placement->nodes();
  const model::PodRecords& own = placement->start().pods;
  const bool mayBeAnywhere = std::ranges::any_of(own, model::isUnlocated);
  assumptions.cluster = {.nodes = nodes.model().count(),
                         .otherPods = std::ssize(nodes.neighbours().others),
                         .ownPodsMayBeAnywhere = mayBeAnywhere,
                         .ownPodsAreFromFile = !mayBeAnywhere && room.given().located.empty() &&
                                               std::ranges::any_of(own, &model::PodRecord::isOnKnownNode),
                         .hasOtherWorkloads = room.site().view.workloads().size() > 1,
                         .affinityIsMet = nodes.assumesAffinity()};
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
