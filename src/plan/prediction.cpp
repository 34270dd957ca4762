#include "plan/prediction.h"

#include <algorithm>

#include "model/forecast.h"
#include "plan/spec.h"
#include "support/format.h"

namespace preroll::plan {
namespace {

std::vector<Step> stepsOf(const model::Spec& spec, model::State state) {
  std::vector<Step> steps;
  model::Events events;
  const model::Workload workload{spec, state, events};
  settle(workload);
  while (const auto next = nextToStart(spec, state, {})) {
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

std::string blockingPodFrom(const Situation& situation, const model::Spec& spec, const model::State& start) {
  return situation.blockingPodOf(spec,
                                 runPodByPod(spec, withOldPodsBroken(spec, start), {}, model::Order::stated).state);
}

std::string stallReasonOf(const Situation& situation, const model::State& end) {
  if (end.totals().available < end.totals().pods) return "pods that are failing now stay unavailable";
  if (situation.spec.kind != WorkloadKind::deployment) return "the controller has nothing more to do";
  return "the controller never finishes handling the change of replicas; scale in a separate apply";
}

/// The pod spec of a template, or of the wanted one where that is not known.
Field podSpecOf(const Situation& situation, model::TemplateId id) {
  const Field tree = situation.templates[id].tree;
  return (tree ? tree : situation.podTemplate())["spec"];
}

Timing paceOf(const Situation& situation, const Options& options, Plan& plan) {
  Timing timing;
  const std::optional<Count> probed = startupOf(situation.podTemplate()["spec"]);
  timing.startup = options.startup ? std::min<Count>(options.startup->count(), largestCount) : probed.value_or(1);
  if (!options.startup) {
    plan.assumptions.push_back(fmt::format("a pod is ready after {}, {} (--startup)", durationText(timing.startup),
                                           probed ? "going by its probes" : "as it has no probes"));
  }
  timing.minReady = countOf(situation.stored["spec"]["minReadySeconds"]);
  for (const model::Place& place : placesOf(situation.spec, situation.state)) {
    const Field grace = podSpecOf(situation, place.pod.podTemplate)["terminationGracePeriodSeconds"];
    timing.grace = std::max(timing.grace, countOf(grace, 30));
  }
  return timing;
}

Capacity capacityOf(const Situation& situation, const model::Timeline& timeline) {
  const auto extra = [&](std::string_view resource, Count unit) {
    std::vector<Count> weights(situation.templates.size());
    for (model::TemplateId id = 0; id < weights.size(); ++id) {
      weights[id] = milliRequestOf(podSpecOf(situation, id), resource) / unit;
    }
    const model::Timeline::Load load = timeline.load(weights);
    return load.peak - load.steady;
  };
  return {timeline.load(std::vector<Count>(situation.templates.size(), 1)).peak, extra("cpu", 1),
          extra("memory", 1000)};
}

void predictTime(const Situation& situation, const Options& options, Plan& plan) {
  const model::Spec& spec = situation.spec;
  Timing timing = paceOf(situation, options, plan);
  // Before 1.34 a Parallel StatefulSet went on to the next pod as soon as one was ready.
  const bool skipsMinReady = spec.parallel && !spec.maxUnavailableGate && !options.server.atLeast(34);
  const Count last = skipsMinReady ? timing.minReady : 0;
  Count toAvailable = timing.startup + timing.minReady - last;
  // Before 1.35 a StatefulSet looks again only every minReadySeconds, counted from when it began on the pod.
  if (spec.kind == WorkloadKind::statefulSet && timing.minReady > last && !options.server.atLeast(35)) {
    const Count cycle = toAvailable + (plan.outdatedAtStart > 0 ? timing.grace : 0);
    toAvailable += (timing.minReady - cycle % timing.minReady) % timing.minReady;
  }
  const model::Timeline timeline(spec, situation.state, {toAvailable, timing.grace});
  timing.total = std::min(timeline.seconds(), std::numeric_limits<Count>::max() - last) + last;
  timing.untilGone = std::max(timing.total, timeline.secondsUntilGone());

  // Once a Deployment has been complete, its deadline stays off for as long as all its pods are up to date.
  const bool armed = plan.outdatedAtStart > 0 || situation.state.progress != Progress::complete ||
                     situation.state.find(spec.podTemplate) == nullptr;
  if (const auto deadline = progressDeadlineOf(situation.stored); deadline && armed && !spec.paused) {
    const Count emptying = spec.strategy == StrategyType::recreate && plan.outdatedAtStart > 0 ? timing.grace : 0;
    timing.deadline = emptying > *deadline ? *deadline : emptying + *deadline;
    timing.missesDeadline = std::max(emptying, timing.startup) > *deadline;
  }
  plan.timing = timing;
  plan.capacity = capacityOf(situation, timeline);
  plan.capacity->peakPods = std::max(plan.capacity->peakPods, plan.bounds.maxPods);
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

void describeEnd(const Situation& situation, const model::State& end, Plan& plan) {
  plan.replicas = situation.spec.replicas;
  plan.strategy = strategyOf(situation.spec);
  plan.outcome = outcomeOf(situation.spec, end);
  plan.final = end.totals();
  plan.outdatedAtEnd = outdatedIn(situation.spec, end);
  if (plan.kind != WorkloadKind::replicaSet) plan.history = end.history();
  plan.revisions = situation.rowsOf(end);
  plan.conditions = situation.conditionsOf(end);
  plan.blockingPod = situation.blockingPodOf(situation.spec, end);
}

void describeFailure(const Situation& situation, Plan& plan) {
  const model::Spec& spec = situation.spec;
  const model::Run run = runPodByPod(spec, situation.state, {spec.podTemplate}, model::Order::stated);
  const model::State& failed = run.state;
  plan.boundsIfNewPodsFail = run.bounds;
  plan.ifNewPodsFail = failed.totals();
  plan.outdatedIfNewPodsFail = outdatedIn(spec, failed);
  if (plan.kind != WorkloadKind::replicaSet) plan.historyIfNewPodsFail = failed.history();
  if (situation.state.currentTemplate.value_or(spec.podTemplate) != spec.podTemplate) {
    model::Spec reverted = spec;
    reverted.podTemplate = *situation.state.currentTemplate;
    plan.podBlockingRevert = blockingPodFrom(situation, reverted, failed);
  }
}

void predict(const Situation& situation, const Options& options, Plan& plan) {
  const model::Spec& spec = situation.spec;
  const model::Run run = forecast(spec, situation.state);
  plan.start = situation.state.totals();
  plan.outdatedAtStart = outdatedIn(spec, situation.state);
  plan.bounds = run.bounds;
  describeEnd(situation, run.state, plan);
  describeFailure(situation, plan);
  if (plan.outcome == Outcome::stalled) plan.stallReason = stallReasonOf(situation, run.state);
  if (plan.blockingPod.empty() && spec.kind == WorkloadKind::statefulSet && plan.start.available < plan.start.pods) {
    plan.blockingPod = blockingPodFrom(situation, spec, situation.state);
  }

  if (std::max(plan.start.pods, spec.replicas) <= maxListedPods && run.bounds.maxPods <= 4 * maxListedPods) {
    plan.steps = stepsOf(spec, situation.state);
    plan.acts = !plan.steps.empty();
  } else {
    plan.stepsOmitted = plan.acts = run.now.round > 0 || plan.final != plan.start;
  }
  if (plan.acts) predictTime(situation, options, plan);
}

AutoscaledRange worstOverRange(model::Spec spec, const Object& autoscaler) {
  const Count least = std::max<Count>(1, countOf(autoscaler["spec"]["minReplicas"], 1));
  const Count most = std::max(least, countOf(autoscaler["spec"]["maxReplicas"]));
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
