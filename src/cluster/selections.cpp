// The part of View that relates Services, budgets and workloads through their selectors.
#include <algorithm>

#include "api/int_or_percent.h"
#include "api/pod.h"
#include "cluster/view.h"
#include "support/parallel.h"

namespace preroll::cluster {
namespace {

/// Keeps the links linear where thousands of Services select the same pods.
constexpr std::size_t maxServicesPerWorkload = 16;

void addService(std::vector<const Entry*>& services, const Entry* service) {
  if (services.size() < maxServicesPerWorkload) services.push_back(service);
}

void keepTighter(const Selection*& kept, const Selection* budget) {
  if (budget == nullptr || !budget->disruptions) return;
  if (kept == nullptr || *budget->disruptions < *kept->disruptions) kept = budget;
}

void keepFirst(FirstBudgets& kept, const Selection* budget) {
  for (const Selection*& place : kept) {
    if (budget != nullptr && (place == nullptr || budget < place)) std::swap(place, budget);
  }
}

bool isUnscalable(const Workload& workload) {
  if (workload.kind) return workload.kind == WorkloadKind::daemonSet;
  constexpr std::int64_t shortLife = 3600;
  return workload.object->is("batch", "CronJob") ||
         (workload.object->is("batch", "Job") && !workload.entry->handling.isTransient &&
          workload.spec()["ttlSecondsAfterFinished"].integer(shortLife) >= shortLife);
}

bool asksForInjection(const Field& metadata) {
  const auto mentions = [](const Node& entry) { return entry.key().find("inject") != std::string_view::npos; };
  return std::ranges::any_of(metadata["annotations"].members(), mentions) ||
         std::ranges::any_of(metadata["labels"].members(), mentions);
}

void collectPortNames(PodGroup& group) {
  if (group.services.empty()) return;
  for (const Workload* workload : group.members) {
    if (workload->custom || asksForInjection(workload->podMetadata())) group.portsKnown = false;
    api::forEachContainer(workload->pod(), [&](const Field& container) {
      for (const Field port : container["ports"].items()) {
        if (const std::string_view name = port["name"].string(); !name.empty()) group.portNames.push_back(name);
      }
    });
  }
  std::ranges::sort(group.portNames);
  group.portNames.erase(std::unique(group.portNames.begin(), group.portNames.end()), group.portNames.end());
}

void sumReplicas(PodGroup& group) {
  for (const Workload* workload : group.members) {
    group.replicas += workload->replicas;
    if (!workload->kind || workload->kind == WorkloadKind::daemonSet) group.countable = false;
    if (group.unscalable == nullptr && isUnscalable(*workload)) group.unscalable = workload;
  }
}

/// The disruption controller rounds both kinds of percentage up.
std::optional<std::int64_t> disruptionsOf(const Object& budget, const PodGroup& pods) {
  if (!pods.countable || pods.replicas == 0) return {};
  constexpr auto up = api::IntOrPercent::Rounding::up;
  if (const auto most = api::IntOrPercent::of(budget["spec"]["maxUnavailable"]))
    return most->resolve(pods.replicas, up);
  if (const auto least = api::IntOrPercent::of(budget["spec"]["minAvailable"])) {
    return pods.replicas - std::clamp<std::int64_t>(least->resolve(pods.replicas, up), 0, pods.replicas);
  }
  return {};
}

}  // namespace

void View::linkSelectors() {
  std::vector<Query> queries(selections_.size() + workloads_.size());
  std::vector<std::vector<Label>> podLabels(workloads_.size());
  // Waiting for memory is most of the work, so one visit reads all that is needed of a workload.
  const auto read = [&](std::size_t at) {
    if (at < selections_.size()) {
      queries[at] = Query(selections_[at].place, selections_[at].selector(), selections_[at].isService);
      return;
    }
    Workload& workload = workloads_[at - selections_.size()];
    workload.entry->prefetch();
    countReplicas(workload);
    podLabels[at - selections_.size()] = sortedLabels(workload.labels());
    if (workload.kind) queries[at] = Query(workload.place, workload.spec()["selector"]);
  };
  parallelFor(queries.size(), read, objectsPerTask);
  groups_.index(workloads_, std::move(podLabels));
  groups_.select(queries, Reach::folder);
  for (std::size_t at = 0; at < workloads_.size(); ++at)
    workloads_[at].selected = queries[selections_.size() + at].result;

  queries.resize(selections_.size());
  groups_.select(queries, Reach::ns);
  for (PodGroup& group : groups_.all()) sumReplicas(group);
  for (std::size_t at = 0; at < queries.size(); ++at) {
    Selection& selection = selections_[at];
    PodGroup& pods = *queries[at].result;
    selection.pods = &pods;
    if (selection.isService) {
      addService(pods.services, selection.entry);
    } else {
      selection.disruptions = disruptionsOf(*selection.object, pods);
      keepTighter(pods.budget, &selection);
      keepFirst(pods.budgets, &selection);
    }
  }
  parallelFor(groups_.all().size(), [&](std::size_t at) { collectPortNames(groups_.all()[at]); }, objectsPerTask);
  for (PodGroup& group : groups_.all()) {
    for (Workload* workload : group.members) {
      for (const Entry* service : group.services) addService(workload->services, service);
      keepTighter(workload->budget, group.budget);
      for (const Selection* budget : group.budgets) keepFirst(workload->budgets, budget);
    }
  }

  groups_.select(queries, Reach::target);
  for (std::size_t at = 0; at < queries.size(); ++at) {
    selections_[at].selectsElsewhere = selections_[at].pods->members.empty() && !queries[at].result->members.empty();
  }
}

}  // namespace preroll::cluster
