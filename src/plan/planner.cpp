#include "plan/planner.h"

#include "manifest/findings.h"
#include "model/run.h"
#include "plan/causes.h"
#include "plan/changes.h"
#include "plan/forecast.h"
#include "plan/live_state.h"
#include "plan/spec.h"

namespace preroll::plan {

namespace {

Plan blankPlan(const cluster::Entry& entry) {
  const Object& manifest = *entry.manifest;
  return {.location = locationOf(manifest),
          .object = manifest.objectName(),
          .kind = *cluster::workloadKindOf(manifest),
          .applier = entry.handling.applier};
}

/// A plan without a forecast.
Plan planOnly(ChangeKind kind, const cluster::Entry& entry, const api::Server& server) {
  Plan plan = blankPlan(entry);
  plan.change.kind = kind;
  plan.change.replicas = plan.change.replicasBefore = specOf(*entry.manifest, server).replicas;
  plan.change.isDeleted = kind == ChangeKind::remove && entry.handling.fate == api::Fate::deleted;
  return plan;
}

std::optional<UnderWay> rolloutUnderWay(const WorkloadState& current) {
  const model::State& state = current.state;
  const model::TemplateId wanted = current.spec.podTemplate;
  const UnderWay found{state.totalsOf(wanted).pods, state.totals().pods};
  const bool isFailing =
      state.progress == Progress::timedOut || std::ranges::any_of(state.groups, [&](const model::Group& group) {
        const model::Pod broken{wanted, Health::broken};
        return group.count > 0 && (group.pod == broken || group.surge == broken);
      });
  // Old pods that a partition or OnDelete leaves are at rest.
  const bool replacesAll = current.spec.strategy != StrategyType::onDelete &&
                           current.spec.strategy != StrategyType::none && current.spec.partition.value_or(0) == 0;
  if (!isFailing && (found.updated == found.pods || !replacesAll || current.spec.paused)) return std::nullopt;
  return UnderWay{found.updated, found.pods, isFailing};
}

/// Plans one workload of the new side.
class WorkloadPlanner {
 public:
  WorkloadPlanner(const cluster::Entry& entry, const cluster::View& before, const cluster::View& after,
                  const admission::Pods& pods, const Options& options)
      : entry_(entry),
        before_(before),
        after_(after),
        site_{entry, after, pods},
        options_(options),
        server_(options.server.reachedBy(entry.handling.mode)),
        plan_(blankPlan(entry)) {
    if (after.delivery() != nullptr && !entry.handling.isHook) plan_.remediation = after.delivery()->remediation;
  }

  Plan planApply() {
    // A workload that an incomplete old side lacks need not be new.
    if (!options_.hasOldSide || (entry_.before == nullptr && before_.mayLack(entry_.manifest->kind))) {
      planAnyChange();
    } else if (entry_.before == nullptr) {
      planCreation();
    } else if (entry_.handling.fate == api::Fate::recreated) {
      planRecreation();
    } else if (isUntouched()) {
      planNothing();
    } else {
      planUpdate();
      plan_.change.editsObject = plan_.change.kind != ChangeKind::none || !changedFields(entry_).empty();
    }
    return std::move(plan_);
  }

  std::variant<Plan, Refusal> planUndo(Count number) {
    if (entry_.before == nullptr) {
      return Refusal{"it is not in the old state, so there is nothing to undo", "check its name and namespace"};
    }
    WorkloadState current = startFrom(*entry_.before, before_);
    const auto target = current.undoTarget(number);
    if (const auto* refusal = std::get_if<Refusal>(&target)) return *refusal;
    const model::Spec former = current.spec;
    plan_.change.undoTo = std::get<model::Revision>(target).number;
    current.restore(std::get<model::Revision>(target).podTemplate, server_, arena_);
    current.spec.replicas = former.replicas;
    finishChange(current, former);
    return std::move(plan_);
  }

 private:
  const cluster::Entry* reloadedBy() const {
    return entry_.workload != nullptr ? entry_.workload->reloadedBy : nullptr;
  }

  bool isUntouched() const {
    const Object& old = *entry_.before->manifest;
    return sameValue(*old.root, *entry_.manifest->root) && !before_.owners().hasLiveState(old) &&
           reloadedBy() == nullptr && !(entry_.autoscaler != nullptr && options_.replicas);
  }

  /// How many pods run, for a workload that was not read from a cluster.
  Count assumeReplicas(const cluster::Entry& side) {
    using Source = cluster::Replicas::Source;
    const api::Autoscaler* autoscaler = side.autoscaler != nullptr ? side.autoscaler : entry_.autoscaler;
    if (plan_.kind == WorkloadKind::daemonSet && site_.nodes() != nullptr)
      return daemonNodesFor((*side.manifest)["spec"]["template"]["spec"], *site_.nodes());
    const auto [count, source] = cluster::assumedReplicas(*side.manifest, autoscaler, options_.sizes());
    Assumptions& assumptions = plan_.assumptions;
    if (source == Source::fallback && plan_.kind == WorkloadKind::daemonSet) assumptions.nodes = count;
    if (source == Source::autoscaler) assumptions.autoscalerMinimum = {count, autoscaler->minReplicasKey};
    assumptions.manifestOverridesReplicas = source == Source::manifest && options_.replicas.value_or(count) != count;
    return count;
  }

  /// The nodes are as full as an autoscaler has made them, so its minimum would leave more room than there is.
  void countPodsInCluster(model::Spec& spec) {
    const Count running = std::ssize(Neighbours(site_, {}, arena_).own);
    if (running <= spec.replicas) return;
    plan_.assumptions.replicasInCluster = spec.replicas = running;
    plan_.assumptions.autoscalerMinimum.reset();
  }

  /// The cluster before the change.
  WorkloadState startFrom(const cluster::Entry& side, const cluster::View& view) {
    const Object& old = *side.manifest;
    WorkloadState current(api::asStored(old, server_, arena_), server_);
    if (view.owners().hasLiveState(old)) {
      if (plan_.kind == WorkloadKind::daemonSet) current.spec.replicas = options_.nodes.value_or(assumedNodes);
      readLiveState(current, old, view.owners(), server_, arena_, plan_.assumptions);
      if (plan_.kind == WorkloadKind::replicaSet) addBarePods(current, view.owners().adoptableBy(old));
      plan_.underWay = rolloutUnderWay(current);
    } else {
      current.spec.replicas = assumeReplicas(side);
      if (plan_.assumptions.autoscalerMinimum && site_.nodes() != nullptr) countPodsInCluster(current.spec);
      current.state = steadyState(current.spec);
      current.copyChangeCause(true);
    }
    plan_.change.replicasBefore = current.spec.replicas;
    return current;
  }

  /// A manifest may ask for more pods than its host ports or claims ever let run. The rest were waiting already.
  void leaveUnplacedPodsWaiting(WorkloadState& current, const model::Spec& former) {
    if (site_.nodes() != nullptr) return;  // The placement sees to that.
    const model::Constraints placement =
        Limits(current, site_, Limits::Nodes::counted).ofSteadyState(former.podTemplate);
    const auto isOverrun = [&](const model::Limit& limit) { return usageOf(limit, current.state) > limit.capacity; };
    if (current.isLive || std::ranges::none_of(placement.limits, isOverrun)) return;
    model::Spec running = former;
    running.paused = false;
    current.state = runPodByPod(running, emptyState(running), placement, model::Order::stated).state;
    plan_.assumptions.runningPods = current.state.totals().available;
  }

  /// Most workloads of a large change, so it runs no model and copies no tree.
  void planNothing() {
    model::Spec spec = specOf(*entry_.object, server_);
    spec.replicas = plan_.change.replicas = plan_.change.replicasBefore = assumeReplicas(entry_);
    plan_.change.strategy = strategyOf(spec);
    Forecast& forecast = plan_.forecast;
    forecast.start = forecast.final = forecast.ifNewPodsFail = {spec.replicas, spec.replicas};
    forecast.bounds = Bounds::at(forecast.start);
    if (plan_.kind != WorkloadKind::replicaSet) forecast.history = {1};
  }

  void planCreation() {
    WorkloadState current(*entry_.object, server_);
    current.spec.replicas = assumeReplicas(entry_);
    current.state = emptyState(current.spec);
    if (plan_.kind == WorkloadKind::replicaSet) addBarePods(current, before_.owners().adoptableBy(*entry_.manifest));
    plan_.change.kind = ChangeKind::create;
    finish(current);
  }

  /// The old pods all go with their workload, and nothing waits for them.
  void planRecreation() {
    const WorkloadState old = startFrom(*entry_.before, before_);
    const Counts start = old.state.totals();
    planCreation();
    plan_.change.kind = ChangeKind::rollout;
    plan_.change.isDeleted = true;
    plan_.change.causes = causesOf(old.differences(old.podTemplate(), (*entry_.object)["spec"]["template"]), entry_);
    Forecast& forecast = plan_.forecast;
    forecast.acts = forecast.acts || start.pods > 0;
    forecast.start = start;
    forecast.outdatedAtStart = start.pods;
    forecast.bounds = {0, std::max(forecast.bounds.maxPods, start.pods)};
  }

  void planAnyChange() {
    WorkloadState current = startFrom(entry_, after_);
    leaveUnplacedPodsWaiting(current, current.spec);
    current.spec.podTemplate = current.add({current.podTemplate()});
    plan_.change.kind = ChangeKind::rollout;
    plan_.change.hypothetical = true;
    finish(current);
  }

  void planUpdate() {
    WorkloadState current = startFrom(*entry_.before, before_);
    const model::Spec former = current.spec;
    current.store(*entry_.object, server_);
    const auto setsReplicas = [](const cluster::Entry& side) { return bool((*side.manifest)["spec"]["replicas"]); };
    if (!current.isLive && !setsReplicas(*entry_.before) && !setsReplicas(entry_))
      current.spec.replicas = former.replicas;
    if (reloadedBy() != nullptr && current.spec.podTemplate == former.podTemplate) {
      current.spec.podTemplate = current.add({current.podTemplate()});
      plan_.change.reloadedBy = reloadedBy()->manifest->objectName();
    }
    finishChange(current, former);
  }

  void finishChange(WorkloadState& current, const model::Spec& former) {
    const model::Spec& spec = current.spec;
    Change& change = plan_.change;
    if (spec.replicas != former.replicas || spec.firstOrdinal != former.firstOrdinal) change.kind = ChangeKind::scale;
    if (spec.podTemplate != former.podTemplate) {
      change.kind = ChangeKind::rollout;
      change.causes =
          causesOf(current.differences(current.templates[former.podTemplate].tree, current.podTemplate()), entry_);
      if (spec.kind == WorkloadKind::statefulSet && current.state.find(spec.podTemplate) != nullptr) {
        giveUpOn(current, former.podTemplate);
      }
    }
    const Release* release = after_.release();
    const auto isChecksum = [](const Cause& cause) {
      return cause.field.isWithin("spec.template.metadata.annotations"_path) && !cause.isVolatile;
    };
    plan_.assumptions.isFirstUpgrade = release != nullptr && release->looksUp && release->revision > 1 &&
                                       !current.isLive && !change.causes.empty() &&
                                       std::ranges::all_of(change.causes, isChecksum);
    if (change.kind != ChangeKind::none) leaveUnplacedPodsWaiting(current, former);
    finish(current);
  }

  /// Whoever reverts a StatefulSet has a bad revision, and waiting for its pods is the trap.
  void giveUpOn(WorkloadState& current, model::TemplateId abandoned) {
    for (model::Group& group : current.state.groups) {
      if (group.pod != model::Pod{abandoned, Health::waiting}) continue;
      group.pod.health = Health::broken;
      plan_.assumptions.revertedPodsFail = true;
    }
  }

  void finish(WorkloadState& given) {
    given.copyChangeCause(given.state.find(given.spec.podTemplate) == nullptr);
    const Room room(given, site_);
    const WorkloadState& current = room.current();
    const Counts running = current.state.totals();
    if (!given.isLive && running.available < std::min(running.pods, given.state.totals().available))
      plan_.assumptions.runningPods = running.available;
    describeNodes(room, plan_.assumptions);
    plan_.assumptions.ignoresNodes = room.ignoresNodes();
    plan_.change.replicas = current.spec.replicas;
    plan_.change.strategy = strategyOf(current.spec);
    plan_.forecast = forecastIn(room, options_, plan_.assumptions);
    if (entry_.autoscaler == nullptr || plan_.kind == WorkloadKind::daemonSet) return;
    // A count of zero switches an autoscaler off.
    if (current.spec.replicas > 0) plan_.change.autoscalerMinimum = entry_.autoscaler->minReplicas;
    if (plan_.change.kind == ChangeKind::rollout)
      plan_.forecast.autoscaled = worstOverRange(current.spec, *entry_.autoscaler);
  }

  const cluster::Entry& entry_;
  const cluster::View& before_;
  const cluster::View& after_;
  const Site site_;
  const Options& options_;
  const api::Server server_;
  Plan plan_;
  Arena arena_;
};

}  // namespace

bool Planner::covers(const Object& object) {
  return object.isWorkload() && !(object.kind == "ReplicaSet" && api::controllerOf(object));
}

Plan Planner::plan(const cluster::Entry& entry, Diagnostics& diagnostics) const {
  const Object& manifest = *entry.manifest;
  if (entry.rejected) return planOnly(ChangeKind::rejected, entry, options_.server);
  if (entry.handling.fate == api::Fate::deleted) return planRemoval(entry);
  if (!options_.undo) return planIfAccepted(entry);
  auto undone = WorkloadPlanner(entry, before_, after_, pods_, options_).planUndo(*options_.undo);
  const auto* refusal = std::get_if<Refusal>(&undone);
  if (refusal == nullptr) return std::get<Plan>(std::move(undone));
  Findings(manifest, diagnostics)
      .report(RuleId::refusedCommand, manifest["metadata"]["name"], refusal->message, refusal->help);
  return planOnly(ChangeKind::rejected, entry, options_.server);
}

Plan Planner::planIfAccepted(const cluster::Entry& entry) const {
  return WorkloadPlanner(entry, before_, after_, pods_, options_).planApply();
}

Plan Planner::planRemoval(const cluster::Entry& entry) const {
  return planOnly(ChangeKind::remove, entry, options_.server);
}

}  // namespace preroll::plan
