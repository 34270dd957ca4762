#include "validate/server/scheduling.h"

#include <algorithm>

#include "support/format.h"
#include "support/text.h"
#include "validate/server/labels.h"

namespace preroll::validate::server {
namespace {

constexpr std::string_view requiredTerms = "requiredDuringSchedulingIgnoredDuringExecution";
constexpr std::string_view preferredTerms = "preferredDuringSchedulingIgnoredDuringExecution";

void checkSingleValue(Checker& check, const Field& expression) {
  if (expression["values"].items().size() == 1) return;
  check.report(RuleId::invalidSelector, expression["values"],
               fmt::format("operator {} takes exactly one value here", expression["operator"].string()),
               "list one value");
}

void checkNodeTerm(Checker& check, const Field& term, bool checksValues) {
  for (const Field expression : term["matchExpressions"].items()) {
    check.text(expression["key"], formats::labelKey, Presence::required);
    if (!check.oneOf(expression["operator"], {"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"}, Presence::required))
      continue;
    if (isAmong(expression["operator"].string(), {"Gt", "Lt"})) {
      checkSingleValue(check, expression);
    } else {
      checkSetOperator(check, expression);
    }
    if (checksValues) check.eachText(expression["values"], formats::labelValue);
  }
  for (const Field expression : term["matchFields"].items()) {
    check.oneOf(expression["key"], {"metadata.name"}, Presence::required);
    if (check.oneOf(expression["operator"], {"In", "NotIn"}, Presence::required)) checkSingleValue(check, expression);
    check.eachText(expression["values"], formats::subdomain);
  }
}

void reportReuse(Checker& check, const Field& key) {
  check.report(RuleId::duplicateEntry, key, fmt::format("labelSelector already tests {}", quote(key.string())),
               "remove it from one of the two");
}

/// How many times the selector may already use a key that is to be added to it.
enum class KeyReuse { never, once };

void checkLabelKeys(Checker& check, const Field& keys, const Field& selector, std::optional<KeyReuse> reuse) {
  if (!isFilled(keys)) return;
  if (!selector && !check.isSuspect(selector))
    check.conflict(keys, "without a labelSelector", "add a labelSelector, or remove it");
  check.eachText(keys, formats::labelKey);
  if (!reuse) return;
  EntryIndex used;
  EntryIndex reused;
  for (const Node& label : selector["matchLabels"].members()) {
    if (check.isSent(label)) used.add({label.key()}, label);
  }
  for (const Node& expression : selector["matchExpressions"].items()) {
    const EntryKey key{Field(expression)["key"].string()};
    if (used.add(key, expression) != nullptr) reused.add(key, expression);
  }
  for (const Field key : keys.items()) {
    if ((reuse == KeyReuse::never ? used : reused).find({key.string()}) != nullptr) reportReuse(check, key);
  }
}

/// A Pod has the keys for which it has labels merged into the selector before the server looks for repeats.
void checkMergedKeys(Checker& check, const Field& keys, const Field& selector) {
  checkLabelKeys(check, keys, selector, KeyReuse::once);
  if (check.object().kind != "Pod" || check.isSuspect(check.object()["metadata"]["labels"]) ||
      check.isSuspect(selector))
    return;
  EntryIndex merged;
  if (!check.withinLimit(keys) || !check.withinLimit(selector["matchExpressions"])) return;
  for (const Field key : keys.items()) {
    if (!check.object()["metadata"]["labels"][key.string()] || !check.unique(merged, key, "the key")) continue;
    const auto testsKey = [&](const Field& expression) { return expression["key"].string() == key.string(); };
    if (selector["matchLabels"][key.string()] || std::ranges::any_of(selector["matchExpressions"].items(), testsKey))
      reportReuse(check, key);
  }
}

void checkPodTerm(Checker& check, const Field& term) {
  const Field selector = term["labelSelector"];
  checkSelector(check, selector);
  checkSelector(check, term["namespaceSelector"]);
  check.eachText(term["namespaces"], formats::dnsLabel);
  if (check.require(term["topologyKey"], "name a node label, such as kubernetes.io/hostname"))
    check.text(term["topologyKey"], formats::labelKey);

  const Field same = check.gated(term["matchLabelKeys"], "MatchLabelKeysInPodAffinity");
  const Field different = check.gated(term["mismatchLabelKeys"], "MatchLabelKeysInPodAffinity");
  checkMergedKeys(check, same, selector);
  checkLabelKeys(check, different, selector, std::nullopt);
  if (!different) return;
  EntryIndex differing;
  for (const Node& key : different.items()) differing.add({key.text()}, key);
  for (const Field key : same.items()) {
    if (differing.find({key.string()}) != nullptr)
      check.conflict(key, "in mismatchLabelKeys as well", "keep it in one list");
  }
}

void checkAffinity(Checker& check, const Field& affinity) {
  if (const Field selector = affinity["nodeAffinity"][requiredTerms]) checkNodeSelector(check, selector);
  for (const Field term : affinity["nodeAffinity"][preferredTerms].items()) {
    check.range(term["weight"], 1, 100, Presence::required);
    checkNodeTerm(check, term["preference"], false);
  }
  for (const Field& pods : {affinity["podAffinity"], affinity["podAntiAffinity"]}) {
    for (const Field term : pods[requiredTerms].items()) checkPodTerm(check, term);
    for (const Field term : pods[preferredTerms].items()) {
      check.range(term["weight"], 1, 100, Presence::required);
      if (check.require(term["podAffinityTerm"], "put labelSelector and topologyKey under it"))
        checkPodTerm(check, term["podAffinityTerm"]);
    }
  }
}

void checkSpread(Checker& check, const Field& constraints) {
  EntryIndex seen;
  for (const Field constraint : constraints.items()) {
    check.range(constraint["maxSkew"], 1, unbounded, Presence::required);
    const Field key = constraint["topologyKey"];
    const Field action = constraint["whenUnsatisfiable"];
    check.require(key, "name a node label, such as topology.kubernetes.io/zone");
    if (check.oneOf(action, {"DoNotSchedule", "ScheduleAnyway"}, Presence::required) && isFilled(key)) {
      if (const Node* earlier = seen.add({key.string(), action.string()}, *constraint.node())) {
        check.report(
            RuleId::duplicateEntry, *earlier,
            fmt::format("a later constraint also spreads over {} with {}", quote(key.string()), action.string()),
            "merge the two, or remove one");
      }
    }
    const Field domains = check.gated(constraint["minDomains"], "MinDomainsInPodTopologySpread");
    check.range(domains, 1, unbounded);
    if (domains && action.string() == "ScheduleAnyway")
      check.conflict(domains, "with ScheduleAnyway", "remove it, or use DoNotSchedule");
    check.oneOf(constraint["nodeAffinityPolicy"], {"Honor", "Ignore"}, Presence::ifSet);
    check.oneOf(constraint["nodeTaintsPolicy"], {"Honor", "Ignore"}, Presence::ifSet);
    const Field selector = constraint["labelSelector"];
    checkSelector(check, selector);
    const Field keys = check.gated(constraint["matchLabelKeys"], "MatchLabelKeysInPodTopologySpread");
    if (keys && check.atLeast(34) && check.gate("MatchLabelKeysInPodTopologySpreadSelectorMerge")) {
      checkMergedKeys(check, keys, selector);
    } else {
      checkLabelKeys(check, keys, selector, KeyReuse::never);
    }
  }
}

void checkTolerationOperator(Checker& check, const Field& toleration) {
  const Field operation = toleration["operator"];
  const Field value = toleration["value"];
  const bool compares = isAmong(operation.string(), {"Gt", "Lt"}) && check.atLeast(35) &&
                        check.gate("TaintTolerationComparisonOperators");
  if (!compares && !check.oneOf(operation, {"Equal", "Exists"})) return;
  if (operation.string() == "Exists") {
    if (isFilled(value))
      check.report(RuleId::conflictingFields, operation, "operator Exists takes no value",
                   "remove the value, or use Equal");
  } else if (!isFilled(toleration["key"]) && !check.isSuspect(toleration["key"])) {
    check.report(RuleId::conflictingFields, operation, "a toleration without a key needs operator Exists",
                 "name the taint's key, or write operator: Exists to tolerate every taint");
  } else if (!compares) {
    check.text(value, formats::labelValue);
  } else if (std::to_string(parseInteger(value.string()).value_or(0)) != value.string()) {
    check.report(RuleId::invalidValue, value, "operators Gt and Lt compare whole numbers",
                 "write one in quotes, such as \"950\"");
  }
}

}  // namespace

void checkNodeSelector(Checker& check, const Field& selector) {
  check.require(selector["nodeSelectorTerms"], "add at least one term");
  for (const Field term : selector["nodeSelectorTerms"].items()) checkNodeTerm(check, term, check.atLeast(33));
}

bool checkTaintEffect(Checker& check, const Field& effect, Presence presence) {
  return check.oneOf(effect, {"NoSchedule", "PreferNoSchedule", "NoExecute"}, presence);
}

void checkTolerations(Checker& check, const Field& tolerations) {
  for (const Field toleration : tolerations.items()) {
    check.text(toleration["key"], formats::labelKey);
    checkTolerationOperator(check, toleration);
    const Field effect = toleration["effect"];
    if (checkTaintEffect(check, effect, Presence::optional) && toleration["tolerationSeconds"] &&
        effect.string() != "NoExecute") {
      check.report(RuleId::conflictingFields, effect, "tolerationSeconds only applies to the effect NoExecute",
                   "write effect: NoExecute, or remove tolerationSeconds");
    }
  }
}

void checkPreemptionPolicy(Checker& check, const Field& policy) {
  check.oneOf(policy, {"PreemptLowerPriority", "Never"}, Presence::ifSet);
}

void checkPodScheduling(Checker& check, const Field& podSpec) {
  checkLabels(check, podSpec["nodeSelector"]);
  if (const Field affinity = podSpec["affinity"]) checkAffinity(check, affinity);
  checkTolerations(check, podSpec["tolerations"]);
  if (const Field constraints = podSpec["topologySpreadConstraints"]) checkSpread(check, constraints);
  checkPreemptionPolicy(check, podSpec["preemptionPolicy"]);
  if (const Field gates = podSpec["schedulingGates"]) {
    EntryIndex names;
    for (const Field gate : gates.items()) {
      check.uniqueText(names, gate["name"], formats::qualifiedName, "the gate");
    }
  }
}

}  // namespace preroll::validate::server
