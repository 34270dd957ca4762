#include <algorithm>
#include <map>
#include <utility>

#include "appliers/applier.h"
#include "appliers/request/send.h"
#include "model/scheduling/capacity.h"
#include "plan/forecast.h"
#include "plan/spec.h"
#include "plan/steps.h"
#include "scenario/applied_objects.h"
#include "scenario/kubectl.h"
#include "scenario/simulate.h"
#include "support/format.h"

namespace preroll::scenario {
namespace {

using plan::Action;
using plan::ChangeKind;
using plan::Health;
using plan::Options;
using plan::Plan;
using plan::Progress;
using plan::Scene;
using plan::Step;

/// Steps and table rows that one scenario may give in all.
constexpr std::size_t maxLines = 300'000;

/// Stands in for the user and the kubelet.
class Player {
 public:
  Player(const Scenario& scenario, std::shared_ptr<const api::KnownCluster> around, const Options& options,
         Diagnostics& diagnostics)
      : scenario_(scenario),
        server_(options.server),
        diagnostics_(diagnostics),
        applied_(std::move(around), {.nodes = scenario.nodes ? scenario.nodes : options.nodes}, server_, schemas_),
        now_(api::asStored(scenario.commands.front().manifest, server_, arena_), server_) {
    plan_.kind = now_.spec.kind;
    if (plan_.kind == WorkloadKind::daemonSet) {
      now_.spec.replicas =
          std::min(plan::maxListedPods, scenario.nodes.value_or(options.nodes.value_or(plan::assumedNodes)));
      if (!scenario.nodes && !options.nodes) plan_.assumptions.nodes = plan::assumedNodes;
    }
    now_.state = emptyState(now_.spec);
  }

  std::optional<Plan> play() {
    std::size_t rows = 0;
    for (const Command& command : scenario_.commands) {
      Scene scene;
      scene.title = command.title;
      perform(command, scene);
      if (scene.refused && plan_.scenes.empty()) return std::nullopt;
      describe(scene);
      rows += scene.revisions.size() + scene.pods.size();
      plan_.scenes.push_back(std::move(scene));
      if (plan_.forecast.steps.size() + rows > maxLines) {
        diagnostics_.push_back(
            diagnose(RuleId::inputLimit, scenario_.locate(*command.written),
                     fmt::format("the scenario stops here, past {} steps and rows of output", maxLines),
                     "use fewer replicas or steps"));
        break;
      }
    }
    const Object& first = scenario_.commands.front().manifest;
    plan_.target = ".";
    plan_.object = first.objectName();
    plan_.location = {first.source->name(), first.root->position(), {}};
    plan_.forecast.acts = !plan_.forecast.steps.empty();
    plan_.change.replicas = now_.spec.replicas;
    plan_.change.strategy = plan::strategyOf(now_.spec);
    describeEnd(now_, now_.state, plan_.forecast);
    if (plan_.forecast.outcome == plan::Outcome::stalled) plan_.forecast.stall = room_->stallIn({now_.state, pods_});
    describeFailure(now_, room_->limits(), plan_.forecast);
    return std::move(plan_);
  }

 private:
  model::Workload workload() { return {now_.spec, now_.state, events_}; }

  const plan::Placement* placement() const { return room_ ? room_->placement() : nullptr; }

  /// A command may have changed the templates, the pods or what is around them. The pods keep their nodes.
  void lookAround(const Command& command) {
    now_.located = placement() != nullptr ? placement()->locate({now_.state, pods_}) : std::vector<plan::LocatedPod>();
    const cluster::NodeInventory* nodes = applied_.site().nodes();
    const bool canPlace =
        nodes != nullptr && (plan_.kind == WorkloadKind::daemonSet ||
                             model::isPlayable(mostPodsIn(now_.spec, now_.state), std::ssize(nodes->nodes())));
    room_.emplace(now_, applied_.site(), plan::Supposition(),
                  canPlace ? plan::Room::Look::always : plan::Room::Look::never);
    if (nodes != nullptr && !canPlace && !std::exchange(hasLeftNodes_, true)) {
      diagnostics_.push_back(diagnose(RuleId::inputLimit, scenario_.locate(*command.written),
                                      "there are too many pods to place them on the nodes one by one",
                                      "use fewer replicas"));
    }
    if (placement() == nullptr) return;
    placement()->adjust(now_);
    pods_ = placement()->start().pods;
    plan_.assumptions.nodes.reset();
    describeNodes(*room_, plan_.assumptions);
  }

  void perform(const Command& command, Scene& scene) {
    const model::Spec former = now_.spec;
    std::optional<Refusal> refusal;
    switch (command.verb) {
      case Verb::apply:
        scene.refused = !apply(command);
        if (scene.refused) scene.remark = "the server does not accept this manifest";
        break;
      case Verb::ready:
        makeReady(command.number.value_or(plan::largestCount));
        break;
      case Verb::wait:
        wait(*command.number);
        break;
      case Verb::undo:
        refusal = undo(*command.number, scene);
        break;
      case Verb::deletePod:
      case Verb::breakPod:
      case Verb::orphanPod:
      case Verb::adoptPod:
        refusal = disturb(command);
        break;
      default:
        refusal = edit(command);
    }
    if (refusal) refuse(command, *refusal, scene);
    if (scene.refused) return;
    if (plan_.scenes.empty()) plan_.change.kind = ChangeKind::create;
    if (now_.spec.replicas != former.replicas && plan_.change.kind != ChangeKind::rollout)
      plan_.change.kind = ChangeKind::scale;
    if (now_.spec.podTemplate != former.podTemplate) plan_.change.kind = ChangeKind::rollout;
    if (now_.spec.paused != former.paused) idleSeconds_ = 0;
    now_.copyChangeCause(now_.state.find(now_.spec.podTemplate) == nullptr);
    lookAround(command);
    runController();
  }

  void refuse(const Command& command, const Refusal& refusal, Scene& scene) {
    scene.refused = true;
    scene.remark = refusal.message;
    diagnostics_.push_back(
        diagnose(RuleId::refusedCommand, scenario_.locate(*command.written), refusal.message, refusal.help));
    diagnostics_.back().object = now_.stored.objectName();
  }

  void runController() {
    for (bool busy = true; busy;) {
      plan_.forecast.bounds.include(now_.state.totals());
      busy = sync(workload());
    }
    if (placement() != nullptr) placement()->follow(workload(), room_->limits().constraints(), pods_);
    const std::size_t first = plan_.forecast.steps.size();
    plan::appendSteps(now_.spec, events_, plan_.forecast.steps);
    for (std::size_t i = first; i < plan_.forecast.steps.size(); ++i) {
      const Step& step = plan_.forecast.steps[i];
      if (step.action == Action::scale) plan_.forecast.bounds.include(step.totals);
      if (step.action == Action::create && step.ordinal) createdAt_[*step.ordinal] = i;
      if (step.action == Action::ready || (step.to > step.from) == step.isNew) idleSeconds_ = 0;
    }
  }

  bool apply(const Command& command) {
    const Object& manifest = command.manifest;
    const appliers::Pair pair{plan_.scenes.empty() ? nullptr : &now_.stored, &manifest};
    const appliers::Outcome verdict =
        appliers::send(appliers::kubectlStep(pair, server_.applyMode), server_, schemas_, arena_, diagnostics_);
    if (verdict.refused) return false;
    now_.store(asApplied(verdict.stored, manifest, arena_), server_);
    applied_.add(command.neighbours, manifest);
    return true;
  }

  std::optional<Refusal> edit(const Command& command) {
    const auto result = afterCommand(now_, command, arena_);
    if (const auto* refusal = std::get_if<Refusal>(&result)) return *refusal;
    now_.store(std::get<Object>(result), server_);
    return std::nullopt;
  }

  std::optional<Refusal> undo(Count number, Scene& scene) {
    const auto target = now_.undoTarget(number);
    if (const auto* refusal = std::get_if<Refusal>(&target)) return *refusal;
    const auto& revision = std::get<model::Revision>(target);
    if (revision.podTemplate == now_.spec.podTemplate) {
      scene.remark = fmt::format("skipped: the template already is that of revision {}", revision.number);
    }
    now_.restore(revision.podTemplate, server_, arena_);
    return std::nullopt;
  }

  bool hasBrokenImage(const Field& podTemplate) const {
    const auto isBroken = [&](const Field container) {
      return std::ranges::count(scenario_.brokenImages, container["image"].string()) > 0;
    };
    return std::ranges::any_of(podTemplate["spec"]["containers"].items(), isBroken) ||
           std::ranges::any_of(podTemplate["spec"]["initContainers"].items(), isBroken);
  }

  const std::vector<model::TemplateId>& failing() {
    for (; templatesSeen_ < now_.templates.size(); ++templatesSeen_) {
      if (hasBrokenImage(now_.templates[templatesSeen_].tree)) failing_.push_back(templatesSeen_);
    }
    return failing_;
  }

  void makeReady(Count count) {
    const model::Constraints constraints = room_->limits().constraints(failing());
    for (; count > 0; --count) {
      if (!(placement() != nullptr ? placement()->startNext(workload(), constraints, pods_)
                                   : startNext(workload(), constraints)))
        return;
      runController();
    }
  }

  void wait(Count seconds) {
    idleSeconds_ += seconds;
    Progress& progress = now_.state.progress;
    const auto deadline = plan::progressDeadlineOf(now_.stored);
    if (deadline && idleSeconds_ > *deadline && !now_.spec.paused && progress != Progress::complete)
      progress = Progress::timedOut;
  }

  /// The pod with that ordinal, or the oldest of that revision, a ready one if there is any.
  std::optional<model::Place> pick(const Command& command) {
    const Count number = *command.number;
    const auto rank = [&](const model::Place& pod) {
      return std::pair(!pod.pod.available(), pod.ordinal ? createdAt_[*pod.ordinal] : 0);
    };
    std::optional<model::Place> best;
    for (const model::Place& place : placesOf(now_.spec, now_.state)) {
      if (command.byOrdinal) {
        const Count offset = place.ordinal ? number - *place.ordinal : -1;
        if (offset >= 0 && offset < place.count) return podAt(place, offset);
      } else if (now_.state.numberOf(place.pod.podTemplate) == number) {
        for (Count offset = 0; offset < (place.ordinal ? place.count : 1); ++offset) {
          if (!best || rank(podAt(place, offset)) < rank(*best)) best = podAt(place, offset);
        }
      }
    }
    return best;
  }

  std::optional<Refusal> disturb(const Command& command) {
    if (command.verb == Verb::adoptPod) {
      if (orphans_.empty()) return Refusal{"no pod is orphaned", "put an orphanPod step before this one"};
      adoptPod(workload(), orphans_.back());
      orphans_.pop_back();
      return std::nullopt;
    }
    const std::optional<model::Place> pod = pick(command);
    if (!pod) {
      return Refusal{
          fmt::format("there is no pod with {} {}", command.byOrdinal ? "ordinal" : "revision", *command.number),
          command.byOrdinal && plan_.kind != WorkloadKind::statefulSet
              ? "only a StatefulSet's pods have ordinals: write {revision: N}"
              : "the tables after the step before show which pods there are"};
    }
    if (command.verb == Verb::deletePod) deletePod(workload(), *pod);
    if (command.verb == Verb::breakPod) breakPod(workload(), *pod);
    if (command.verb == Verb::orphanPod) releasePod(workload(), orphans_.emplace_back(*pod));
    return std::nullopt;
  }

  void describe(Scene& scene) {
    const model::State& state = now_.state;
    scene.endStep = plan_.forecast.steps.size();
    scene.replicas = now_.spec.replicas;
    scene.updated = state.totalsOf(now_.spec.podTemplate).pods;
    scene.totals = state.totals();
    scene.conditions = now_.conditionsOf(state);
    scene.revisions = now_.rowsOf(state);
    bool stuck = false;
    const auto blocking = blockingOrdinal(now_.spec, state);
    for (const model::Place& place : placesOf(now_.spec, state)) {
      if (!place.ordinal) break;
      const bool fails = !place.pod.available() && std::ranges::count(failing(), place.pod.podTemplate) > 0;
      const Health health = fails ? Health::broken : place.pod.health;
      scene.pods.push_back({*place.ordinal, place.count, state.numberOf(place.pod.podTemplate), health});
      if (blocking >= place.ordinal && blocking < *place.ordinal + place.count) stuck = health == Health::broken;
    }
    if (const auto stall = room_->stallIn({state, pods_}); stall && scene.remark.empty())
      scene.remark = "a pod waits, because " + stall->reason;
    if (stuck && scene.remark.empty()) {
      scene.remark = fmt::format("the controller waits for {0}, which never becomes ready: kubectl delete pod {0}",
                                 now_.blockingPodOf(now_.spec, state));
    }
  }

  const Scenario& scenario_;
  const api::Server& server_;
  Diagnostics& diagnostics_;
  validate::CustomSchemas schemas_;
  AppliedObjects applied_;
  Arena arena_;
  WorkloadState now_;
  std::optional<plan::Room> room_;  ///< As of the last command.
  model::PodRecords pods_;          ///< Only among nodes.
  bool hasLeftNodes_ = false;
  Plan plan_;
  model::Events events_;
  std::vector<model::TemplateId> failing_;
  std::size_t templatesSeen_ = 0;
  std::vector<model::Place> orphans_;
  std::map<Count, std::size_t> createdAt_;  ///< For each ordinal, the step that made its pod.
  Count idleSeconds_ = 0;                   ///< Since a Deployment last made progress.
};

}  // namespace

std::optional<Plan> simulate(const std::string& path, std::string (*read)(const std::string& path),
                             const Options& options, Diagnostics& diagnostics,
                             std::shared_ptr<const api::KnownCluster> around) {
  const std::optional<Scenario> scenario = readScenario(path, read, diagnostics);
  return scenario ? Player(*scenario, std::move(around), options, diagnostics).play() : std::nullopt;
}

}  // namespace preroll::scenario
