#include "admission/plugins/quota.h"

#include <map>

#include "api/pod.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::admission {
namespace {

using api::Quantity;

/// What a quota's key counts of a pod: `cpu` and `requests.cpu` are both its requests of cpu.
struct Tracked {
  std::string_view section = "requests";
  std::string_view resource;

  explicit Tracked(std::string_view key) : resource(key) {
    if (key.starts_with("requests.") || key.starts_with("limits.")) {
      section = key.substr(0, key.find('.'));
      resource = key.substr(section.size() + 1);
    }
    const bool isCompute = isAmong(resource, {"cpu", "memory", "ephemeral-storage"});
    const bool isRequestOnly = resource.starts_with("hugepages-") || (contains(resource, "/") && resource != key);
    if (!isCompute && !(isRequestOnly && section == "requests")) resource = {};
  }
};

Quantity wholeAmount(std::size_t count) {
  return Quantity::fromMilli(static_cast<std::int64_t>(count) * 1000, Quantity::Format::decimal);
}

bool isBestEffort(const Field& spec) {
  bool asks = false;
  const auto look = [&](const Field& holder) {
    for (const std::string_view key : {"requests.cpu", "requests.memory", "limits.cpu", "limits.memory"}) {
      const Field amount = holder["resources"][Tracked(key).section][Tracked(key).resource];
      asks = asks || (amount && Quantity::of(amount) != Quantity());
    }
  };
  look(spec);
  api::forEachContainer(spec, look);
  return !asks;
}

/// Whether a term of an affinity, at any depth, names namespaces.
bool reachesOtherNamespaces(const Field& part) {
  if (!part["namespaces"].items().empty() || part["namespaceSelector"]) return true;
  return part && std::ranges::any_of(part.node()->children(), reachesOtherNamespaces);
}

bool meetsScope(const Field& spec, std::string_view scope, const Field& expression) {
  if (scope == "Terminating" || scope == "NotTerminating")
    return static_cast<bool>(spec["activeDeadlineSeconds"]) == (scope == "Terminating");
  if (scope == "BestEffort" || scope == "NotBestEffort") return isBestEffort(spec) == (scope == "BestEffort");
  if (scope == "CrossNamespacePodAffinity") return reachesOtherNamespaces(spec["affinity"]);
  if (scope != "PriorityClass") return false;
  const std::string_view name = spec["priorityClassName"].string();
  const std::string_view operation = expression["operator"].string("Exists");
  if (operation == "Exists" || operation == "DoesNotExist") return name.empty() != (operation == "Exists");
  return (std::ranges::count(expression["values"].items(), name, &Node::text) > 0) == (operation == "In");
}

Quantity chargeOfService(const Field& spec, std::string_view key) {
  const std::string_view type = spec["type"].string();
  if (key == "services.loadbalancers") return wholeAmount(type == "LoadBalancer" ? 1 : 0);
  if (key != "services.nodeports" || !isAmong(type, {"NodePort", "LoadBalancer"})) return {};
  const bool allocates = type == "NodePort" || spec["allocateLoadBalancerNodePorts"].boolean() != false;
  return wholeAmount(static_cast<std::size_t>(
      std::ranges::count_if(spec["ports"].items(), [&](const Field& port) { return allocates || port["nodePort"]; })));
}

Quantity chargeOfClaim(const Field& spec, std::string_view key) {
  const std::string ofClass = fmt::format("{}.storageclass.storage.k8s.io/", spec["storageClassName"].string());
  if (key.starts_with(ofClass)) key.remove_prefix(ofClass.size());
  if (key == "requests.storage") return Quantity::of(spec["resources"]["requests"]["storage"]).value_or(Quantity());
  return wholeAmount(key == "persistentvolumeclaims" ? 1 : 0);
}

}  // namespace

bool isInScope(const Object& quota, const Object& object) {
  const auto scopes = quota["spec"]["scopes"].items();
  const auto expressions = quota["spec"]["scopeSelector"]["matchExpressions"].items();
  if (!object.is("", "Pod")) return scopes.empty() && expressions.empty();
  return std::ranges::all_of(scopes, [&](const Node& scope) { return meetsScope(object["spec"], scope.text(), {}); }) &&
         std::ranges::all_of(
             expressions, [&](const Field& one) { return meetsScope(object["spec"], one["scopeName"].string(), one); });
}

Quantity chargeOf(const Object& object, std::string_view resource, std::string_view key) {
  if (key.starts_with("count/"))
    return wholeAmount(
        key.substr(6) == fmt::format("{}{}{}", resource, object.group.empty() ? "" : ".", object.group) ? 1 : 0);
  if (!object.group.empty()) return {};
  const Field spec = object["spec"];
  if (key == resource) return wholeAmount(1);
  if (object.kind == "Service") return chargeOfService(spec, key);
  if (object.kind == "PersistentVolumeClaim") return chargeOfClaim(spec, key);
  const Tracked tracked(key);
  if (object.kind != "Pod" || tracked.resource.empty()) return {};
  const bool isCounted = tracked.resource == "cpu" || contains(tracked.resource, "/");
  return Quantity::fromMilli(
      (tracked.section == "limits" ? api::milliLimitOf : api::milliRequestOf)(spec, tracked.resource),
      isCounted ? Quantity::Format::decimal : Quantity::Format::binary);
}

std::string exceededQuota(const Object& quota, const Field& hard, const Quantity& requested, const Quantity& used) {
  return fmt::format("exceeded quota: {0}, requested: {1}={2}, used: {1}={3}, limited: {1}={4}", quota.name, hard.key(),
                     requested.canonical(), used.canonical(), Quantity::of(hard)->canonical());
}

void checkRequiredAmounts(std::span<const Object* const> quotas, Answer& answer) {
  const Field spec = answer.admitted["spec"];
  for (const Object* quota : quotas) {
    if (!isInScope(*quota, answer.admitted)) continue;
    answer.isJudged = true;
    if (spec["resources"]["requests"] || spec["resources"]["limits"]) continue;
    std::map<std::string_view, std::vector<std::string>> lacking;
    Field first;
    for (const Field hard : (*quota)["spec"]["hard"].members()) {
      const Tracked tracked(hard.key());
      if (tracked.resource != "cpu" && tracked.resource != "memory") continue;
      api::forEachContainer(spec, [&](const Field& container) {
        const Field amount = container["resources"][tracked.section][tracked.resource];
        if (amount || container["resources"].type() == Type::string) return;
        if (lacking.empty()) first = amount;
        lacking[hard.key()].emplace_back(container["name"].string());
      });
    }
    std::vector<std::string> parts;
    for (auto& [key, containers] : lacking) {
      std::ranges::sort(containers);
      parts.push_back(fmt::format("{} for: {}", key, joined(containers, ",")));
    }
    if (parts.empty()) continue;
    answer.objections.push_back({RuleId::exceedsQuota, first,
                                 fmt::format("failed quota: {}: must specify {}", quota->name, joined(parts, "; ")),
                                 "give every container these, init containers too, or let a LimitRange fill them in"});
  }
}

void checkFitsAlone(std::span<const Object* const> quotas, Answer& answer) {
  for (const Object* quota : quotas) {
    for (const Field hard :
         isInScope(*quota, answer.admitted) ? (*quota)["spec"]["hard"].members() : std::span<const Node>()) {
      const Quantity charge = chargeOf(answer.admitted, "pods", hard.key());
      if (const auto most = Quantity::of(hard); most && charge > *most && charge > Quantity()) {
        answer.objections.push_back({RuleId::exceedsQuota, answer.admitted["spec"]["containers"],
                                     exceededQuota(*quota, hard, charge, {}), "raise the quota, or ask for less"});
        return;
      }
    }
  }
}

}  // namespace preroll::admission
