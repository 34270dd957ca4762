#include "api/int_or_percent.h"
#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/server/kinds.h"
#include "validate/server/labels.h"
#include "validate/server/pod.h"
#include "validate/server/volume_sources.h"

namespace preroll::validate::server {
namespace {

using api::IntOrPercent;

enum class Ceiling { none, hundredPercent };

/// A count of pods or a percentage: `fallback` if it is absent, and nothing if it is not legal.
std::optional<IntOrPercent> checkBudget(Checker& check, RuleId rule, const Field& field, Ceiling ceiling,
                                        IntOrPercent fallback = {}) {
  if (check.isSuspect(field)) return std::nullopt;
  if (!field) return fallback;
  const auto budget = IntOrPercent::of(field);
  if (!budget) {
    const auto number = parseInteger(field.string());
    const bool curable = couldFit(field.string(), {"", "1", "%", "1%"}, [](std::string_view text) {
      return parseInteger(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0))).has_value();
    });
    check.report(
        rule, field,
        fmt::format("{} is {}, which is neither a number nor a percentage", field.key(), quote(field.string())),
        number && *number >= 0 ? fmt::format("write {0} without quotes, or \"{0}%\"", *number)
                               : "write a whole number such as 1, or a whole percentage such as 25%",
        Aim::value, cureIf(curable, field.string()));
  } else if (budget->value < 0) {
    check.report(rule, field, fmt::format("{} cannot be negative", field.key()), "use 0 or more");
  } else if (ceiling == Ceiling::hundredPercent && budget->isPercent && budget->value > 100) {
    check.report(rule, field, fmt::format("{} cannot be more than 100%", field.key()), "use 100% or less");
  } else {
    return budget;
  }
  return std::nullopt;
}

void reportNoRoom(Checker& check, const Field& rolling) {
  check.report(RuleId::invalidStrategy, rolling["maxUnavailable"],
               "maxUnavailable and maxSurge are both 0, so no pod could ever be replaced",
               "set maxSurge to 1 to add a pod first, or maxUnavailable to 1 to remove one first");
}

void forbidRollingUpdate(Checker& check, const Field& strategy) {
  if (!strategy["rollingUpdate"]) return;
  check.report(RuleId::invalidStrategy, strategy["rollingUpdate"],
               fmt::format("rollingUpdate cannot be used with type {}", strategy["type"].string()),
               "remove it, or change the type to RollingUpdate", Aim::key);
}

void checkDeploymentStrategy(Checker& check, const Field& strategy) {
  if (!strategy || !check.oneOf(strategy["type"], {"RollingUpdate", "Recreate"})) return;
  if (strategy["type"].string() == "Recreate") return forbidRollingUpdate(check, strategy);
  const Field rolling = strategy["rollingUpdate"];
  const auto surge = checkBudget(check, RuleId::invalidStrategy, rolling["maxSurge"], Ceiling::none, {25, true});
  const auto unavailable =
      checkBudget(check, RuleId::invalidStrategy, rolling["maxUnavailable"], Ceiling::hundredPercent, {25, true});
  if (surge && unavailable && surge->value == 0 && unavailable->value == 0) reportNoRoom(check, rolling);
}

void checkDaemonSetStrategy(Checker& check, const Field& strategy) {
  if (!check.oneOf(strategy["type"], {"RollingUpdate", "OnDelete"}) || strategy["type"].string() == "OnDelete") return;
  const Field rolling = strategy["rollingUpdate"];
  const auto surge = checkBudget(check, RuleId::invalidStrategy, rolling["maxSurge"], Ceiling::hundredPercent);
  const auto unavailable =
      checkBudget(check, RuleId::invalidStrategy, rolling["maxUnavailable"], Ceiling::hundredPercent, {1, false});
  if (!surge || !unavailable) return;
  if (surge->value == 0 && unavailable->value == 0) reportNoRoom(check, rolling);
  if (surge->value != 0 && unavailable->value != 0) {
    check.report(RuleId::invalidStrategy, rolling["maxSurge"],
                 fmt::format("a DaemonSet cannot surge while maxUnavailable is {}{}", unavailable->text(),
                             rolling["maxUnavailable"] ? "" : ", its default"),
                 "set maxUnavailable to 0, or remove maxSurge");
  }
}

void checkStatefulSetStrategy(Checker& check, const Field& strategy) {
  if (!check.oneOf(strategy["type"], {"RollingUpdate", "OnDelete"})) return;
  if (strategy["type"].string() == "OnDelete") return forbidRollingUpdate(check, strategy);
  check.notNegative(strategy["rollingUpdate"]["partition"]);
  const Field field = check.gated(strategy["rollingUpdate"]["maxUnavailable"], "MaxUnavailableStatefulSet");
  if (!field) return;
  if (const auto budget = checkBudget(check, RuleId::invalidStrategy, field, Ceiling::hundredPercent);
      budget && budget->value == 0) {
    check.report(RuleId::invalidStrategy, field, "maxUnavailable is 0, so no pod could ever be replaced",
                 "use 1 or more: a StatefulSet cannot surge");
  }
}

void checkProgressDeadline(Checker& check, const Field& spec) {
  const Field field = spec["progressDeadlineSeconds"];
  const std::int64_t deadline = field.integer(600);
  const std::int64_t minReady = spec["minReadySeconds"].integer(0);
  if (!check.range(field, 1, unbounded) || deadline > minReady || check.isSuspect(spec["minReadySeconds"])) return;
  check.report(RuleId::invalidStrategy, field,
               fmt::format("the progress deadline of {}s{} is not longer than minReadySeconds, {}", deadline,
                           field ? "" : " (the default)", minReady),
               fmt::format("set progressDeadlineSeconds above {}", minReady));
}

/// What the four workload kinds share. False if there is no spec to check further.
bool checkWorkload(Checker& check, const Field& spec, PodOwner owner) {
  if (!check.require(spec, "give it a selector and a template")) return false;
  check.notNegative(spec["replicas"]);
  check.notNegative(spec["minReadySeconds"]);
  checkPod(check, spec["template"], owner, spec["volumeClaimTemplates"]);

  const Field selector = spec["selector"];
  if (!check.require(selector, "add selector.matchLabels, with labels that the template has")) return true;
  checkSelector(check, selector);
  if (!hasEntries(check, selector["matchLabels"]) && !isFilled(selector["matchExpressions"]) &&
      !hasVariable(selector["matchLabels"].string())) {
    check.report(RuleId::invalidSelector, selector,
                 "the selector is empty, so it would claim every pod in the namespace",
                 "put labels that the template has under matchLabels");
  }
  if (spec["template"].members().empty() && check.isSuspect(spec["template"])) return true;
  checkSelectorMatches(check, selector, spec["template"]["metadata"]["labels"]);
  return true;
}

}  // namespace

void checkDeployment(Checker& check) {
  const Field spec = check.object()["spec"];
  if (!checkWorkload(check, spec, PodOwner::controller)) return;
  checkDeploymentStrategy(check, spec["strategy"]);
  check.notNegative(spec["revisionHistoryLimit"]);
  checkProgressDeadline(check, spec);
}

void checkStatefulSet(Checker& check) {
  const Field spec = check.object()["spec"];
  if (!checkWorkload(check, spec, PodOwner::statefulSet)) return;
  checkStatefulSetStrategy(check, spec["updateStrategy"]);
  check.oneOf(spec["podManagementPolicy"], {"OrderedReady", "Parallel"});
  check.notNegative(check.gated(spec["ordinals"], "StatefulSetStartOrdinal")["start"]);
  const Field retention = check.gated(spec["persistentVolumeClaimRetentionPolicy"], "StatefulSetAutoDeletePVC");
  check.oneOf(retention["whenDeleted"], {"Retain", "Delete"});
  check.oneOf(retention["whenScaled"], {"Retain", "Delete"});
  if (check.atLeast(33)) check.text(spec["serviceName"], formats::dnsLabel);
  if (!check.atLeast(34)) return;
  for (const Field claim : spec["volumeClaimTemplates"].items()) checkClaimSpec(check, claim["spec"]);
}

void checkDaemonSet(Checker& check) {
  const Field spec = check.object()["spec"];
  if (!checkWorkload(check, spec, PodOwner::controller)) return;
  checkDaemonSetStrategy(check, spec["updateStrategy"]);
  check.notNegative(spec["revisionHistoryLimit"]);
}

void checkReplicaSet(Checker& check) { checkWorkload(check, check.object()["spec"], PodOwner::controller); }

void checkReplicationController(Checker& check) {
  const Field spec = check.object()["spec"];
  if (!check.require(spec, "give it a template")) return;
  check.notNegative(spec["replicas"]);
  check.notNegative(spec["minReadySeconds"]);
  checkPod(check, spec["template"], PodOwner::controller);
  const Field labels = spec["template"]["metadata"]["labels"];
  if (hasEntries(check, spec["selector"])) {
    checkLabelsCover(check, spec["selector"], labels);
  } else if (!hasEntries(check, labels) && !check.isSuspect(labels)) {
    check.report(RuleId::invalidSelector, spec["selector"],
                 "there is no selector, and the template has no labels to make one from", "give the template labels");
  }
}

void checkControllerRevision(Checker& check) {
  check.notNegative(check.object()["revision"]);
  check.require(check.object()["data"]);
}

void checkDisruptionBudget(Checker& check) {
  const Field spec = check.object()["spec"];
  for (const std::string_view key : {"minAvailable", "maxUnavailable"})
    checkBudget(check, RuleId::invalidValue, spec[key], Ceiling::hundredPercent);
  check.atMostOne(spec, {"minAvailable", "maxUnavailable"});
  checkSelector(check, spec["selector"]);
  check.oneOf(spec["unhealthyPodEvictionPolicy"], {"IfHealthyBudget", "AlwaysAllow"}, Presence::ifSet);
}

}  // namespace preroll::validate::server
