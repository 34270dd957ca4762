#include "rules/rule.h"

#include <algorithm>
#include <set>

#include "rules/reference.h"

namespace preroll::rules {

std::string nameOf(const Object& object) { return fmt::format("{} {}", object.kind, quote(object.name)); }

std::string lineOf(const Entry& entry, const Field& field) {
  const Location location = entry.manifest->locate(entry.written(field));
  return location.position.line == 0 ? location.file : fmt::format("{}:{}", location.file, location.position.line);
}

std::string podsOf(const cluster::Workload& workload, std::int64_t count) {
  return workload.kind == plan::WorkloadKind::daemonSet ? "pods" : counted(count, "pod");
}

std::string suggestFrom(std::string_view name, std::span<const std::string_view> existing, std::string_view otherwise) {
  constexpr std::size_t maxListed = 5;
  if (const auto near = closest(name, existing.first(std::min(existing.size(), maxSuggestionCandidates)))) {
    return fmt::format("did you mean {}?", quote(*near));
  }
  if (existing.empty() || existing.size() > maxListed) return std::string(otherwise);
  std::vector<std::string> names;
  for (const std::string_view one : existing) names.push_back(quote(one));
  return fmt::format("use {}, or {}", listed(names, "or"), otherwise);
}

bool isProvided(const Reference& reference, const Entry& user, const Context& context) {
  const std::string_view name = reference.name.string();
  // An object without a namespace may be applied into this one.
  for (const cluster::Place& place : {user.place, cluster::Place{cluster::hashOf("default")}}) {
    if (context.view.find(place, "", reference.kind, name) != nullptr) return true;
  }
  return context.pods.surroundings().find({"", reference.kind}, user.object->ns, name) != nullptr ||
         context.names.mayBeMadeByOperator(name);
}

std::string whyNoPodGoesFirst(const Workload& workload) {
  const Field written = workload.strategyField()["rollingUpdate"]["maxUnavailable"];
  const std::string_view percentage = written.string("25%");
  if (written.integer() || percentage == "0%") return "maxUnavailable is 0";
  return fmt::format("with {}, maxUnavailable {} rounds to 0", counted(workload.replicas, "replica"), percentage);
}

std::optional<std::int64_t> domainsFor(const Workload& workload, const Context& context, std::string_view topologyKey) {
  const std::optional<std::int64_t> counted = cluster::nodesFor(workload.pod(), context.view.sizes());
  const cluster::NodeInventory* inventory = counted ? nullptr : context.pods.surroundings().nodes();
  if (inventory == nullptr) return counted;
  std::set<std::string_view> domains;
  for (const Object* node : inventory->nodes()) {
    if (filterNode(workload.pod(), cluster::PodOwner::other, *node) == model::Filter::none)
      domains.insert((*node)["metadata"]["labels"][topologyKey].string(node->name));
  }
  const bool mayGrow = std::ssize(domains) <= workload.replicas && inventory->hasAutoscaler();
  return domains.empty() || mayGrow ? std::nullopt : std::optional(std::ssize(domains));
}

std::string helpForStall(const Workload& workload, std::string usual) {
  if (workload.plan == nullptr) return usual;
  const plan::Forecast& forecast = workload.plan->forecast;
  if (forecast.fix) return forecast.fix->text(workload.plan->change.replicas);
  if (!forecast.mayStall && !(forecast.stall && forecast.stall->limit)) return usual;
  return "ask for fewer or smaller pods, or make room for them; no change of the strategy alone is enough";
}

Field separatingField(const Workload& workload, const cluster::Separation& separation) {
  const bool isOwn = separation && !ancestry(*workload.podTemplate, *separation.field.node()).empty();
  return isOwn ? separation.field : Field(*workload.podTemplate);
}

}  // namespace preroll::rules
