#include "targets/gitops/follower.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "manifest/findings.h"
#include "manifest/identity.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/parallel.h"
#include "support/text.h"
#include "system/progress.h"
#include "targets/gitops/cycles.h"
#include "targets/gitops/flux/sources.h"
#include "targets/gitops/pairing.h"

namespace preroll::targets::gitops {
namespace {

void followResourceSet(const Request& request, Followed& result) {
  result.target.applier.name = ApplierName::flux;
  result.delivery.cascades = true;
  result.addInput("spec", request.object, request.specOfObject());
  throw Unavailable("preroll does not evaluate the templates of a ResourceSet",
                    "plan the output of `flux-operator build resourceset` instead");
}

/// In the order of Definer.
constexpr std::array followers = {followKustomization, followHelmRelease, followResourceSet, followApplication,
                                  followApplicationSet};

bool mentionsKey(const Node& node, std::string_view key) {
  return node.hasKey(key) ||
         std::ranges::any_of(node.children(), [&](const Node& child) { return mentionsKey(child, key); });
}

/// Adds to the outline of a target what its definer says, and the objects that needed no renderer.
void addDefinition(const Request& request, const Target& target, Outline& outline) {
  outline.addToDigest(hashOfValue(*request.object.root));
  for (const Object& object : target.objects) outline.addToDigest(hashOfValue(*object.root));
  for (const auto& [name, inputs] : request.inherited) {
    for (const Input& input : inputs) outline.addToDigest(input.digest);
  }
  outline.definer = request.options.selection->read(toJson(*request.object.root));
  for (const Node& variable : request.specOfObject()["postBuild"]["substitute"].members())
    outline.variables.emplace(variable.key(), variable.text());
}

void noteUnknowns(const Follower::Task& task, Side& side) {
  for (const Unknown& unknown : task.result.delivery.unknowns) {
    if (unknown.isFault) continue;
    if (unknown.reach == Unknown::Reach::objects) side.skipped.push_back({task.name, "not followed"});
    if (unknown.help.empty()) continue;
    const bool isValue = unknown.reach == Unknown::Reach::value;
    Findings(task.object, side.diagnostics)
        .report(isValue ? RuleId::unknownValue : RuleId::unrenderedTarget, task.object["metadata"]["name"],
                fmt::format("{}, because {}",
                            isValue                                 ? "some values of this target are not known"
                            : unknown.reach == Unknown::Reach::part ? "a part of this target was not checked"
                                                                    : "this target was not checked",
                            unknown.reason),
                unknown.help);
    side.diagnostics.back().isSaidOnce = true;
  }
}

}  // namespace

Follower::Follower(const LoadOptions& options, const Past& past, const Side& side, ChartStores& stores)
    : options_(options), past_(past), side_(side), stores_(stores) {
  for (const Target& old : past.side != nullptr ? past.side->delivered() : std::span<const Target>())
    former_.emplace(keyOfDelivery(*old.delivery, *past.side), &old);
}

void Follower::add(std::span<const Object> objects, const Start& start, const Task* parent) {
  for (const Object& object : objects) {
    start.root->inventory.add(object);
    if (const auto definer = definerOf(object)) queue(object, *definer, start, parent, false);
  }
}

void Follower::addThrough(const Object& bootstrap, std::span<const Object> objects, const Start& start) {
  for (const Object& object : objects) start.root->inventory.add(object);
  queue(bootstrap, Definer::kustomization, start, nullptr, false);
  asWritten_.emplace_back(&start, objects);
}

void Follower::queue(const Object& object, Definer definer, const Start& start, const Task* parent, bool isOrphan) {
  std::string destination = destinationOf(object);
  if (destination.empty() && parent != nullptr) destination = parent->result.delivery.destination;
  std::string name = fmt::format("{} of {}{}", object.objectName().text(), start.root->name,
                                 destination.empty() ? "" : ", for " + destination);
  if (const auto known = byName_.find(name); known != byName_.end())
    return reportCycle(object, *known->second, parent, diagnostics_);

  const std::string refusal = tasks_.size() < limits::followedTargets
                                  ? reasonToStopAt(object, parent)
                                  : fmt::format("there are more targets than the limit of {}", limits::followedTargets);
  if (!refusal.empty()) {
    if (failures_.empty() || !failures_.back().ends_with(refusal))
      failures_.push_back(fmt::format("{} was not followed: {}", name, refusal));
    if (tasks_.size() >= limits::followedTargets) waiting_.clear();
    return;
  }
  Task& task = tasks_.emplace_back(Task{object, definer, &start, parent, isOrphan, name});
  byName_.emplace(std::move(name), &task);
  prepare(task, destination);
}

void Follower::prepare(Task& task, const std::string& destination) {
  const Start& start = *task.start;
  task.result.delivery = {.object = task.object, .root = start.root->name, .destination = destination};
  task.result.target = {.name = task.name,
                        .declared = start.declared,
                        .isPart = start.declared.has_value(),
                        .rendered = true,
                        .around = options_.clusterFiles->read(start.spec->cluster),
                        .podSecurity = start.spec->podSecurity};
  waiting_.push_back(&task);
}

std::vector<Follower::Task*> Follower::nextWave(bool withReleases) {
  // What a target looks up may come with any other, so those that lack something wait for as long as others can go.
  const auto patienceOf = [&](const Task* task) {
    if (task->definer == Definer::helmRelease) return 3;
    if (task->definer == Definer::applicationSet) return mentionsKey(*task->object.root, "clusters") ? 1 : 0;
    if (task->definer != Definer::kustomization || hasItsReferences(task->object, *task->start->root)) return 0;
    const auto isPending = [&](const Field& need) {
      return std::ranges::any_of(waiting_, [&](const Task* other) {
        return other->definer == Definer::kustomization && other->start->root == task->start->root &&
               other->object.name == need["name"].string();
      });
    };
    return std::ranges::any_of(task->object["spec"]["dependsOn"].items(), isPending) ? 2 : 1;
  };
  std::map<int, std::vector<Task*>> waves;
  for (Task* task : waiting_) waves[patienceOf(task)].push_back(task);
  if (waves.empty() || (waves.begin()->first == 3 && !withReleases)) return {};
  const std::set<const Task*> going(waves.begin()->second.begin(), waves.begin()->second.end());
  std::erase_if(waiting_, [&](const Task* task) { return going.contains(task); });
  return waves.begin()->second;
}

void Follower::run(bool withReleases) {
  for (std::vector<Task*> wave = nextWave(withReleases); !wave.empty(); wave = nextWave(withReleases)) {
    // Each wave may find more, so the total is that of the targets found so far.
    const bool isOld = wave.front()->start->root->here.tree.isCopy();
    Progress progress(
        options_.showProgress,
        isOld ? "following the base revision's targets found so far" : "following the targets found so far",
        tasks_.size(), tasks_.size() - waiting_.size() - wave.size());
    parallelFor(wave.size(), [&](std::size_t index) {
      follow(*wave[index]);
      progress.advance();
    });
    for (Task* task : wave) addObjectsOf(*task);
    // An orphan may have been taken over by another target, so those come first.
    const auto isRelease = [](const Task* task) { return task->definer == Definer::helmRelease; };
    if (!std::ranges::all_of(waiting_, isRelease)) continue;
    for (const auto& [start, objects] : std::exchange(asWritten_, {})) {
      for (const Object& object : objects) {
        if (const auto definer = definerOf(object)) queue(object, *definer, *start, nullptr, false);
      }
    }
    for (const auto& [holder, orphans] : std::exchange(orphans_, {})) {
      for (const Object& orphan : orphans) {
        if (const auto definer = definerOf(orphan)) queue(orphan, *definer, *holder->start, holder, true);
      }
    }
  }
}

const Target* Follower::formerOf(const Task& task) const {
  const auto found = former_.find(keyOfDelivery(task.result.delivery, side_));
  return found != former_.end() ? found->second : nullptr;
}

void Follower::follow(Task& task) const {
  static const UnknownVariables none;
  static const FindPast noChart;
  const Target* former = formerOf(task);
  const BuiltChart* chart = nullptr;
  if (former != nullptr && past_.side->builtCharts.contains(former->name))
    chart = &past_.side->builtCharts.at(former->name);
  const Request request{task.object,
                        task.name,
                        *task.start->root,
                        *task.start->spec,
                        task.parent != nullptr ? task.parent->result.target.applier : task.start->spec->applier,
                        options_,
                        stores_,
                        task.parent != nullptr ? task.parent->result.unknownVariables : none,
                        former,
                        chart,
                        former_.empty() ? past_.findChart : noChart,
                        task.start->overlay};
  Followed& result = task.result;
  try {
    followers[static_cast<std::size_t>(task.definer)](request, result);
  } catch (const LeftOut& whole) {
    result.leaveOut(whole.outline);
  } catch (const Excluded&) {
    task.isDropped = true;
  } catch (const Unavailable& why) {
    result.addUnknown(result.target.objects.empty() ? Unknown::Reach::objects : Unknown::Reach::part, "", why);
  } catch (const Failure& failure) {
    task.failure = failure.what();
    // What is left of an orphan has often lost its folder too.
    task.isDropped = task.isOrphan;
    result.target.objects.clear();
    result.addUnknown(Unknown::Reach::objects, "",
                      {"it does not render", "mend it, or plan against the cluster with --live"});
    result.delivery.unknowns.back().isFault = true;
  }
  if (result.leftOut) addDefinition(request, result.target, *result.leftOut);
  const bool usesSecret = result.usesSecret || task.object.usesSecret;
  for (Object& object : result.target.objects) object.usesSecret = object.usesSecret || usesSecret;
  task.isDone = true;
}

/// A target that applies its own definition goes by that from then on. Gives whether it has to be followed again.
bool Follower::takeOwnDefinition(Task& task) {
  constexpr int mostRounds = 3;
  const std::vector<Object>& objects = task.result.target.objects;
  const auto own = std::ranges::find(objects, Identity::of(task.object), Identity::of);
  if (own == objects.end() || !(*own)["spec"] || !task.object["spec"] || ++task.rounds == mostRounds ||
      sameValue(*(*own)["spec"].node(), *task.object["spec"].node()))
    return false;
  for (const Object& object : objects) task.start->root->inventory.add(object);
  task.object = *own;
  Followed earlier = std::exchange(task.result, {});
  prepare(task, earlier.delivery.destination);
  task.result.manifests = std::move(earlier.manifests);
  task.result.secrets = std::move(earlier.secrets);
  task.result.read = std::move(earlier.read);
  return true;
}

/// The objects that are in the cluster once the target has been applied are the ones that lead on.
void Follower::addObjectsOf(Task& task) {
  const Delivery& delivery = task.result.delivery;
  const Target* former = formerOf(task);
  if (task.isDropped || takeOwnDefinition(task)) return;
  if (former != nullptr && delivery.isSuspended) return add(former->objects, *task.start, &task);

  std::vector<Object> objects = task.result.target.objects;
  std::unordered_map<Identity, Object*, Identity::Hash> byIdentity;
  for (Object& object : former != nullptr ? std::span(objects) : std::span<Object>())
    byIdentity.emplace(Identity::of(object), &object);
  std::vector<Object> orphans;
  for (const Object& old : former != nullptr ? std::span(former->objects) : std::span<const Object>()) {
    const auto same = byIdentity.find(Identity::of(old));
    if (same != byIdentity.end() && !delivery.updates) *same->second = old;
    if (same == byIdentity.end() && !delivery.prunes && task.failure.empty()) orphans.push_back(old);
  }
  add(objects, *task.start, &task);
  if (!orphans.empty()) orphans_.emplace_back(&task, std::move(orphans));
}

void Follower::moveInto(Side& side) {
  reportDeadlocks(tasks_, diagnostics_);
  append(side.diagnostics, std::move(diagnostics_));
  side.failures.insert(side.failures.end(), failures_.begin(), failures_.end());
  for (Task& task : tasks_) {
    if (!task.isDone || task.isDropped) continue;
    Followed& result = task.result;
    Target& target = result.target;
    const std::size_t earlier = side.diagnostics.size();
    if (!task.failure.empty())
      side.failures.push_back(failureOf(task.name, task.start->root->here.tree.isCopy(), task.failure));
    append(side.diagnostics, std::move(result.diagnostics));
    noteUnknowns(task, side);
    for (Diagnostic& finding : std::span(side.diagnostics).subspan(earlier)) {
      finding.target = finding.object.text() == task.object.objectName().text() ? task.start->root->name : task.name;
      finding.applier = target.applier.name;
      finding.declared = target.declared;
    }
    if (result.chart) side.builtCharts.emplace(task.name, std::move(*result.chart));
    if (result.leftOut) side.leftOut.emplace(task.name, std::move(*result.leftOut));
    if (!result.apisAskedFor.empty()) side.apisAskedFor.emplace(task.name, std::move(result.apisAskedFor));
    side.secrets.insert(result.secrets.begin(), result.secrets.end());
    std::ranges::move(result.manifests, std::back_inserter(side.manifests));
    const std::string& destination = result.delivery.destination;
    target.cluster = task.start->root->cluster + (destination.empty() ? "" : ", for " + destination);
    target.delivery = std::make_shared<Delivery>(std::move(result.delivery));
    side.targets.push_back(std::move(target));
  }
}

}  // namespace preroll::targets::gitops
