#include "plan/planner.h"

#include <algorithm>

#include "manifest/findings.h"
#include "plan/observed.h"
#include "plan/prediction.h"
#include "plan/spec.h"
#include "support/format.h"
#include "support/parallel.h"
#include "support/text.h"

namespace preroll::plan {
namespace {

std::optional<std::string> textOf(const Field& value) {
  if (!value) return std::nullopt;
  return value.node()->isScalar() ? value.node()->canonicalText() : toJson(*value.node());
}

struct Sides {
  Surroundings before;
  Surroundings after;
  bool beforeIsComplete;  ///< If not, a workload that it lacks need not be new.
};

/// Plans one workload.
class Planner {
 public:
  Planner(const Pair& pair, const Sides& sides, const Options& options, Plan& plan, Diagnostics& diagnostics)
      : pair_(pair),
        sides_(sides),
        options_(options),
        plan_(plan),
        diagnostics_(diagnostics),
        subject_(pair.after != nullptr ? *pair.after : *pair.before),
        autoscaler_(sides.after.autoscalerOf(subject_)) {
    if (autoscaler_ == nullptr && pair.before != nullptr && sides.before.isObserved(*pair.before)) {
      autoscaler_ = sides.before.autoscalerOf(*pair.before);
    }
  }

  void run() {
    identify();
    if (pair_.after == nullptr || pair_.rejected) {
      plan_.change = pair_.rejected ? Change::rejected : Change::remove;
      plan_.replicas = plan_.replicasBefore = specOf(subject_, options_.server).replicas;
    } else if (options_.undo) {
      planUndo();
    } else if (!options_.hasOldSide || (pair_.before == nullptr && !sides_.beforeIsComplete)) {
      planAnyChange();
    } else if (pair_.before == nullptr) {
      planCreation();
    } else if (isUntouched()) {
      planNothing();
    } else {
      planUpdate();
    }
  }

 private:
  void identify() {
    plan_.object = subject_.objectName();
    plan_.kind = *workloadKindOf(subject_);
    plan_.before = pair_.before;
    plan_.after = pair_.after;
    plan_.location = subject_.source->sourceMap ? subject_.locate(*subject_.root)
                                                : Location{subject_.source->name(), subject_.root->position(), {}};
  }

  bool isUntouched() const {
    return sameValue(*pair_.before->root, *subject_.root) && !sides_.before.isObserved(*pair_.before) &&
           !(autoscaler_ != nullptr && options_.replicas);
  }

  /// How many pods run, for a workload that was not read from a cluster.
  Count assumedReplicas(const Object& manifest, const Object* autoscaler) {
    if (plan_.kind == WorkloadKind::daemonSet) {
      if (!options_.nodes) plan_.assumptions.push_back(fmt::format("it runs on {} nodes (--nodes)", assumedNodes));
      return options_.nodes.value_or(assumedNodes);
    }
    const Field written = manifest["spec"]["replicas"];
    if (options_.replicas && (!written || autoscaler != nullptr)) return std::min(*options_.replicas, largestCount);
    if (options_.replicas && *options_.replicas != countOf(written)) {
      plan_.assumptions.emplace_back("the manifest's replicas hold, not --replicas, as nothing else scales it");
    }
    if (written || autoscaler == nullptr) return countOf(written, 1);
    const Count least = countOf((*autoscaler)["spec"]["minReplicas"], 1);
    plan_.assumptions.push_back(
        fmt::format("it has {}, its autoscaler's minReplicas (--replicas)", counted(least, "replica")));
    return least;
  }

  /// The cluster before the change.
  Situation startFrom(const Object& old, const Surroundings& surroundings) {
    Situation situation(api::asStored(old, options_.server, arena_), options_.server);
    observed_ = surroundings.isObserved(old);
    if (observed_) {
      if (plan_.kind == WorkloadKind::daemonSet) situation.spec.replicas = options_.nodes.value_or(assumedNodes);
      observe(situation, old, surroundings, options_.server, arena_, plan_.assumptions);
      if (plan_.kind == WorkloadKind::replicaSet) addBarePods(situation, surroundings.adoptableBy(old));
    } else {
      const Object* autoscaler = surroundings.autoscalerOf(old);
      situation.spec.replicas = assumedReplicas(old, autoscaler != nullptr ? autoscaler : autoscaler_);
      situation.state = steadyState(situation.spec);
      situation.copyChangeCause(true);
    }
    plan_.replicasBefore = situation.spec.replicas;
    return situation;
  }

  /// Most workloads of a large change, so it runs no model and copies no tree.
  void planNothing() {
    model::Spec spec = specOf(subject_, options_.server);
    spec.replicas = plan_.replicas = plan_.replicasBefore = assumedReplicas(subject_, autoscaler_);
    plan_.strategy = strategyOf(spec);
    plan_.start = plan_.final = plan_.ifNewPodsFail = {spec.replicas, spec.replicas};
    plan_.bounds = Bounds::at(plan_.start);
    if (plan_.kind != WorkloadKind::replicaSet) plan_.history = {1};
  }

  void planCreation() {
    Situation situation(api::asStored(subject_, options_.server, arena_), options_.server);
    situation.spec.replicas = assumedReplicas(subject_, autoscaler_);
    situation.state = emptyState(situation.spec);
    if (plan_.kind == WorkloadKind::replicaSet) addBarePods(situation, sides_.before.adoptableBy(subject_));
    plan_.change = Change::create;
    finish(situation);
  }

  void planAnyChange() {
    Situation situation = startFrom(subject_, sides_.after);
    situation.spec.podTemplate = situation.add({situation.podTemplate()});
    plan_.change = Change::rollout;
    plan_.hypothetical = true;
    finish(situation);
  }

  void planUpdate() {
    const Object& old = *pair_.before;
    Situation situation = startFrom(old, sides_.before);
    const model::Spec former = situation.spec;
    situation.store(api::afterApply(old, subject_, options_.server, arena_), options_.server);
    if (!observed_ && !old["spec"]["replicas"] && !subject_["spec"]["replicas"])
      situation.spec.replicas = former.replicas;
    classify(situation, former);
    finish(situation);
  }

  void planUndo() {
    if (pair_.before == nullptr) {
      refuse({"it is not in the old state, so there is nothing to undo", "check its name and namespace"});
      return;
    }
    Situation situation = startFrom(*pair_.before, sides_.before);
    const auto target = situation.undoTarget(*options_.undo);
    if (const auto* refusal = std::get_if<Refusal>(&target)) {
      refuse(*refusal);
      return;
    }
    const model::Spec former = situation.spec;
    plan_.undoTo = std::get<model::Revision>(target).number;
    situation.restore(std::get<model::Revision>(target).podTemplate, options_.server, arena_);
    situation.spec.replicas = former.replicas;
    classify(situation, former);
    finish(situation);
  }

  void refuse(const Refusal& refusal) {
    plan_.change = Change::rejected;
    Findings findings(subject_, diagnostics_);
    findings.report(RuleId::refusedCommand, subject_["metadata"]["name"], refusal.message, refusal.help);
  }

  void classify(Situation& situation, const model::Spec& former) {
    const model::Spec& spec = situation.spec;
    if (spec.replicas != former.replicas || spec.firstOrdinal != former.firstOrdinal) plan_.change = Change::scale;
    if (spec.podTemplate == former.podTemplate) return;
    plan_.change = Change::rollout;
    for (api::Difference& found :
         situation.differences(situation.templates[former.podTemplate].tree, situation.podTemplate())) {
      plan_.causes.push_back({std::move(found.path), found.label.text(), textOf(found.before), textOf(found.after)});
    }
    if (spec.kind == WorkloadKind::statefulSet && situation.state.find(spec.podTemplate) != nullptr) {
      giveUpOn(situation, former.podTemplate);
    }
  }

  /// Whoever reverts a StatefulSet has a bad revision, and waiting for its pods is the trap.
  void giveUpOn(Situation& situation, model::TemplateId abandoned) {
    bool any = false;
    for (model::Group& group : situation.state.groups) {
      if (group.pod != model::Pod{abandoned, Health::waiting}) continue;
      group.pod.health = Health::broken;
      any = true;
    }
    if (any) plan_.assumptions.emplace_back("the pods of the reverted revision that are not ready never will be");
  }

  void finish(Situation& situation) {
    situation.copyChangeCause(situation.state.find(situation.spec.podTemplate) == nullptr);
    predict(situation, options_, plan_);
    if (autoscaler_ != nullptr && plan_.change == Change::rollout && plan_.kind != WorkloadKind::daemonSet) {
      plan_.autoscaled = worstOverRange(situation.spec, *autoscaler_);
    }
  }

  const Pair& pair_;
  const Sides& sides_;
  const Options& options_;
  Plan& plan_;
  Diagnostics& diagnostics_;
  const Object& subject_;
  const Object* autoscaler_;
  Arena arena_;
  bool observed_ = false;
};

/// A ReplicaSet that a Deployment controls is part of that Deployment's plan, and an undo touches only what is named.
bool getsPlan(const Pair& pair, const Options& options) {
  const Object& subject = pair.after != nullptr ? *pair.after : *pair.before;
  if (!subject.isWorkload()) return false;
  if (subject.kind == "ReplicaSet" && controllerOf(subject)) return false;
  return !options.undo || pair.after != nullptr;
}

}  // namespace

std::vector<Plan> planChange(const TargetChange& change, std::span<const Pair> pairs, const Options& options,
                             Diagnostics& diagnostics) {
  std::vector<const Pair*> workloads;
  for (const Pair& pair : pairs) {
    if (getsPlan(pair, options)) workloads.push_back(&pair);
  }
  const Sides sides{Surroundings(change.before), Surroundings(change.after), change.before.complete};
  std::vector<Plan> plans(workloads.size());
  std::vector<Diagnostics> refusals(workloads.size());
  const auto planOne = [&](std::size_t i) {
    plans[i].target =
        workloads[i]->after != nullptr || change.before.name.empty() ? change.after.name : change.before.name;
    Planner(*workloads[i], sides, options, plans[i], refusals[i]).run();
  };
  parallelFor(plans.size(), planOne, 256);
  for (Diagnostics& some : refusals) append(diagnostics, std::move(some));
  return plans;
}

}  // namespace preroll::plan
