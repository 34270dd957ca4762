#include "cluster/nodes/node_filters.h"

#include <algorithm>

#include "api/pod.h"
#include "api/selector.h"
#include "support/text.h"

namespace preroll::cluster {
namespace {

using model::Filter;

constexpr std::string_view nodeTaintPrefix = "node.kubernetes.io/";
constexpr std::string_view cordonTaint = "node.kubernetes.io/unschedulable";

bool meetsExpression(const Field& expression, const Field& labels) {
  const std::string_view operation = expression["operator"].string();
  if (operation != "Gt" && operation != "Lt") return api::satisfies(expression, labels);
  const auto values = expression["values"].items();
  const auto actual = parseInteger(labels[expression["key"].string()].string());
  const auto bound = values.size() == 1 ? parseInteger(values.front().text()) : std::nullopt;
  return actual && bound && (operation == "Gt" ? *actual > *bound : *actual < *bound);
}

/// Any one term will do, and an empty term matches no node.
bool meetsTerms(const Field& required, const Object& node) {
  const auto isNamed = [&](const Field& test) {
    return (std::ranges::count(test["values"].items(), node.name, &Node::text) > 0) ==
           (test["operator"].string() == "In");
  };
  const auto isLabelled = [&](const Field& test) { return meetsExpression(test, node["metadata"]["labels"]); };
  return !required || std::ranges::any_of(required["nodeSelectorTerms"].items(), [&](const Field& term) {
    const auto expressions = term["matchExpressions"].items();
    const auto fields = term["matchFields"].items();
    return !(expressions.empty() && fields.empty()) && std::ranges::all_of(expressions, isLabelled) &&
           std::ranges::all_of(fields, isNamed);
  });
}

struct Taint {
  std::string_view key;
  std::string_view value;
  std::string_view effect;
};

/// Tolerations that a pod gets without asking.
bool isToleratedAnyway(const Field& podSpec, PodOwner owner, const Taint& taint) {
  // Managed clusters let a pod onto nodes that are tainted with an extended resource which it requests.
  if (!taint.key.starts_with(nodeTaintPrefix))
    return taint.effect == "NoSchedule" && contains(taint.key, "/") && api::milliRequestOf(podSpec, taint.key) > 0;
  const std::string_view condition = taint.key.substr(nodeTaintPrefix.size());
  if (taint.effect == "NoExecute") return isAmong(condition, {"not-ready", "unreachable"});
  return owner == PodOwner::daemonSet &&
         (isAmong(condition, {"disk-pressure", "memory-pressure", "pid-pressure", "unschedulable"}) ||
          (condition == "network-unavailable" && podSpec["hostNetwork"].isTrue()));
}

bool tolerates(const Field& podSpec, PodOwner owner, const Taint& taint) {
  const auto covers = [&](const Field& toleration) {
    const auto isAnyOr = [&](std::string_view field, std::string_view value) {
      return isAmong(toleration[field].string(), {"", value});
    };
    return isAnyOr("key", taint.key) && isAnyOr("effect", taint.effect) &&
           (!isAnyOr("operator", "Equal") || toleration["value"].string() == taint.value);
  };
  return std::ranges::any_of(podSpec["tolerations"].items(), covers) || isToleratedAnyway(podSpec, owner, taint);
}

/// A volume names several zones with two underscores between them.
bool isInZoneOf(const Object& volume, const Field& labels) {
  constexpr std::pair<std::string_view, std::string_view> keys[] = {
      {zoneLabel, "failure-domain.beta.kubernetes.io/zone"},
      {"topology.kubernetes.io/region", "failure-domain.beta.kubernetes.io/region"}};
  if (std::ranges::none_of(keys, [&](const auto& key) { return labels[key.first] || labels[key.second]; })) return true;
  return std::ranges::all_of(keys, [&](const auto& key) {
    const Field own = volume["metadata"]["labels"];
    const std::string_view zones = own[key.first].string(own[key.second].string());
    const std::string_view zone = labels[key.first].string(labels[key.second].string());
    return zones.empty() || contains("__" + std::string(zones) + "__", "__" + std::string(zone) + "__");
  });
}

}  // namespace

bool selectsNode(const Field& podSpec, const Object& node) {
  return api::hasLabels(podSpec["nodeSelector"], node["metadata"]["labels"]) &&
         meetsTerms(podSpec["affinity"]["nodeAffinity"][api::requiredTerms], node);
}

bool toleratesTaints(const Field& podSpec, PodOwner owner, const Object& node, std::string_view effect) {
  return std::ranges::all_of(node["spec"]["taints"].items(), [&](const Field& taint) {
    return taint["effect"].string() != effect ||
           tolerates(podSpec, owner, {taint["key"].string(), taint["value"].string(), effect});
  });
}

Filter filterNode(const Field& podSpec, PodOwner owner, const Object& node) {
  const std::string_view name = podSpec["nodeName"].string();
  // A pod that names its node never meets the scheduler, and the kubelet checks less.
  const bool isScheduled = name.empty() || owner == PodOwner::daemonSet;
  if (isScheduled && node["spec"]["unschedulable"].isTrue() &&
      !tolerates(podSpec, owner, {cordonTaint, "", "NoSchedule"}))
    return Filter::unschedulable;
  if (!name.empty() && name != node.name) return Filter::nodeName;
  if ((isScheduled && !toleratesTaints(podSpec, owner, node, "NoSchedule")) ||
      !toleratesTaints(podSpec, owner, node, "NoExecute"))
    return Filter::taint;
  return selectsNode(podSpec, node) ? Filter::none : Filter::nodeAffinity;
}

bool includesNode(const Field& constraint, const Field& podSpec, const Object& node) {
  const auto tolerates = [&](std::string_view effect) {
    return toleratesTaints(podSpec, PodOwner::other, node, effect);
  };
  return (constraint["nodeAffinityPolicy"].string() == "Ignore" || selectsNode(podSpec, node)) &&
         (constraint["nodeTaintsPolicy"].string() != "Honor" || (tolerates("NoSchedule") && tolerates("NoExecute")));
}

Filter filterNodeForVolume(const Object& volume, const Object& node) {
  if (!meetsTerms(volume["spec"]["nodeAffinity"]["required"], node)) return Filter::volumeAffinity;
  return isInZoneOf(volume, node["metadata"]["labels"]) ? Filter::none : Filter::volumeZone;
}

}  // namespace preroll::cluster
