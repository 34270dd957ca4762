#include <algorithm>

#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/server/kinds.h"
#include "validate/server/resources.h"

namespace preroll::validate::server {
namespace {

void checkReference(Checker& check, const Field& reference, bool needsGroup) {
  if (!check.require(reference, "give its apiVersion, kind and name")) return;
  check.text(reference["kind"], formats::pathSegment, Presence::required);
  check.text(reference["name"], formats::pathSegment, Presence::required);
  if (!check.atLeast(34)) return;
  const Field field = reference["apiVersion"];
  const std::string_view version = field.string();
  const auto slashes = std::ranges::count(version, '/');
  const bool lacksGroup = needsGroup && (slashes == 0 || version.starts_with('/')) &&
                          !check.isSuspect(reference["kind"]) && !hasVariable(reference["kind"].string());
  if (slashes > 1 || (lacksGroup && check.require(field, "write it like \"apps/v1\""))) {
    check.report(RuleId::invalidValue, field, quote(version) + " is not an API group and version",
                 "write it like \"apps/v1\"");
  }
}

void checkMetricSource(Checker& check, const Field& source) {
  const std::string_view kind = source.key();
  const bool measuresResource = kind == "resource" || kind == "containerResource";
  if (measuresResource) {
    check.require(source["name"]);
  } else {
    check.text(source["metric"]["name"], formats::pathSegment, Presence::required);
  }
  if (kind == "containerResource") {
    checkResourceName(check, source["name"], ResourceUse::container, Aim::value);
    check.text(source["container"], formats::dnsLabel, Presence::required);
  }
  if (kind == "object") checkReference(check, source["describedObject"], false);

  const Field target = source["target"];
  if (!check.require(target, "give its type and value")) return;
  // The server does not ask that the type fits the value that is set.
  if (measuresResource) {
    if (!target["averageValue"] && !check.isSuspect(target))
      check.require(target["averageUtilization"], "set it, or averageValue");
    check.atMostOne(target, {"averageUtilization", "averageValue"});
  } else if (kind == "pods") {
    check.require(target["averageValue"]);
  } else {
    if (!target["value"] && !check.isSuspect(target)) check.require(target["averageValue"], "set it, or value");
    if (kind == "external") check.atMostOne(target, {"averageValue", "value"});
  }
  check.oneOf(target["type"], {"Utilization", "Value", "AverageValue"}, Presence::required);
  check.range(target["averageUtilization"], 1, unbounded);
  checkPositiveAmount(check, target["value"]);
  checkPositiveAmount(check, target["averageValue"]);
}

void checkMetric(Checker& check, const Field& metric) {
  if (!check.oneOf(metric["type"], {"Resource", "ContainerResource", "Pods", "Object", "External"}, Presence::required))
    return;
  const Field source =
      check.chosenBy(metric["type"], metric, {"resource", "containerResource", "pods", "object", "external"});
  if (source) checkMetricSource(check, source);
}

void checkScalingRules(Checker& check, const Field& rules) {
  check.range(rules["stabilizationWindowSeconds"], 0, 3600);
  check.oneOf(rules["selectPolicy"], {"Max", "Min", "Disabled"}, Presence::ifSet);
  checkNotNegativeAmount(check, check.gated(rules["tolerance"], "HPAConfigurableTolerance"));
  if (rules["policies"]) check.require(rules["policies"], "add a policy, or remove the list to get the default ones");
  for (const Field policy : rules["policies"].items()) {
    check.oneOf(policy["type"], {"Pods", "Percent"}, Presence::required);
    check.range(policy["value"], 1, unbounded, Presence::required);
    check.range(policy["periodSeconds"], 1, 1800, Presence::required);
  }
}

void checkReplicaBounds(Checker& check, const Field& spec) {
  const Field least = spec["minReplicas"];
  const Field most = spec["maxReplicas"];
  const bool wantsZero = least.integer() == 0 && check.gate("HPAScaleToZero");
  const bool leastIsValid = wantsZero || check.range(least, 1, unbounded);
  if (check.range(most, 1, unbounded, Presence::required) && leastIsValid && most.integer(0) < least.integer(1)) {
    check.report(RuleId::outOfRange, most,
                 fmt::format("maxReplicas, {}, is below minReplicas, {}", most.integer(0), least.integer(1)),
                 "raise maxReplicas, or lower minReplicas");
  }
  const auto outlivesPods = [](const Field& metric) {
    return isAmong(metric["type"].string(), {"Object", "External"});
  };
  if (wantsZero && check.object().apiVersion != "autoscaling/v1" &&
      !std::ranges::any_of(spec["metrics"].items(), outlivesPods)) {
    check.conflict(least, "to scale to 0 without an Object or External metric", "add such a metric, or use 1 or more");
  }
}

}  // namespace

void checkAutoscaler(Checker& check) {
  const Field spec = check.object()["spec"];
  if (!check.require(spec, "give it a scaleTargetRef and maxReplicas")) return;
  const Field target = spec["scaleTargetRef"];
  checkReference(check, target, target["kind"].string() != "ReplicationController");
  checkReplicaBounds(check, spec);
  check.range(spec["targetCPUUtilizationPercentage"], 1, unbounded);
  for (const Field metric : spec["metrics"].items()) checkMetric(check, metric);
  checkScalingRules(check, spec["behavior"]["scaleUp"]);
  checkScalingRules(check, spec["behavior"]["scaleDown"]);
}

}  // namespace preroll::validate::server
