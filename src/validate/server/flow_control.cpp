#include <algorithm>
#include <cmath>

#include "validate/server/kinds.h"

namespace preroll::validate::server {
namespace {

bool isUrlPattern(std::string_view path) {
  if (path.ends_with("/*")) path.remove_suffix(1);
  return path.starts_with('/') && path.find_first_of(" *") == std::string_view::npos && !contains(path, "//");
}

constexpr Format urlPattern{isUrlPattern, std::string_view::npos, RuleId::invalidValue, "a URL path",
                            "write it like \"/healthz\", or like \"/healthz/*\" for all below it"};

/// Whether the list names particular things.
bool checkUnlessWildcard(Checker& check, const Field& list) {
  return check.wildcardList(list) && !(list.items().size() == 1 && mayHaveItem(list, "*"));
}

void checkVerbs(Checker& check, const Field& verbs) {
  if (!checkUnlessWildcard(check, verbs)) return;
  check.eachOneOf(verbs, {"get", "list", "watch", "create", "update", "patch", "delete", "deletecollection", "proxy"});
}

void checkFlowSubject(Checker& check, const Field& subject) {
  if (!check.oneOf(subject["kind"], {"ServiceAccount", "User", "Group"}, Presence::required)) return;
  const Field details = check.chosenBy(subject["kind"], subject, {"serviceAccount", "user", "group"});
  if (!details || !check.require(details["name"]) || details.key() != "serviceAccount") return;
  if (details["name"].string() != "*") check.text(details["name"], formats::subdomain);
  check.text(details["namespace"], formats::dnsLabel, Presence::required);
}

void checkFlowRule(Checker& check, const Field& rule) {
  check.require(rule["subjects"]);
  for (const Field subject : rule["subjects"].items()) checkFlowSubject(check, subject);
  if (!isFilled(rule["nonResourceRules"])) check.require(rule["resourceRules"], "add one, or nonResourceRules");
  for (const Field resources : rule["resourceRules"].items()) {
    checkVerbs(check, resources["verbs"]);
    check.wildcardList(resources["apiGroups"]);
    check.wildcardList(resources["resources"]);
    const Field namespaces = resources["namespaces"];
    if (resources["clusterScope"].isTrue() && !isFilled(namespaces)) continue;
    if (checkUnlessWildcard(check, namespaces)) check.eachText(namespaces, formats::dnsLabel);
  }
  for (const Field urls : rule["nonResourceRules"].items()) {
    checkVerbs(check, urls["verbs"]);
    if (checkUnlessWildcard(check, urls["nonResourceURLs"])) check.eachText(urls["nonResourceURLs"], urlPattern);
  }
}

void checkLimitResponse(Checker& check, const Field& response) {
  if (!check.oneOf(response["type"], {"Queue", "Reject"}, Presence::required)) return;
  const Field queuing = response["queuing"];
  if (response["type"].string() == "Reject") {
    check.forbid(queuing, "when requests are rejected");
  } else if (check.require(queuing, "add it, if only as {} for the defaults")) {
    check.notNegative(queuing["queueLengthLimit"]);
    if (!check.range(queuing["queues"], 1, 10'000'000, Presence::optional)) return;
    const std::int64_t queues = queuing["queues"].integer(0) == 0 ? 64 : queuing["queues"].integer(0);
    const bool usesDefault = queuing["handSize"].integer(0) == 0;
    // A hand is dealt from 60 bits of hash.
    const std::int64_t most = queues == 1 ? 1 : std::min(queues, static_cast<std::int64_t>(60 / std::log2(queues)));

    check.range(queuing["handSize"], 1, most, usesDefault && most < 8 ? Presence::required : Presence::optional);
  }
}

}  // namespace

void checkFlowSchema(Checker& check) {
  const Field spec = check.object()["spec"];
  check.range(spec["matchingPrecedence"], check.object().name == "exempt" ? 1 : 2, 10000, Presence::optional);
  if (const Field method = spec["distinguisherMethod"])
    check.oneOf(method["type"], {"ByUser", "ByNamespace"}, Presence::required);
  check.text(spec["priorityLevelConfiguration"]["name"], formats::subdomain, Presence::required);
  for (const Field rule : spec["rules"].items()) checkFlowRule(check, rule);
}

void checkPriorityLevel(Checker& check) {
  const Field spec = check.object()["spec"];
  // Only the built-in level of that name is exempt.
  if (check.object().name == "exempt" || !check.oneOf(spec["type"], {"Limited"}, Presence::required)) return;
  const Field limited = check.chosenBy(spec["type"], spec, {"limited", "exempt"});
  if (!limited) return;
  check.range(limited["nominalConcurrencyShares"],
              check.atLeast(30) || check.object().apiVersion.ends_with("beta3") ? 0 : 1, unbounded);
  check.notNegative(limited["borrowingLimitPercent"]);
  check.range(limited["lendablePercent"], 0, 100);
  checkLimitResponse(check, limited["limitResponse"]);
}

}  // namespace preroll::validate::server
