#include "support/format.h"
#include "support/text.h"
#include "validate/server/addresses.h"
#include "validate/server/kinds.h"
#include "validate/server/labels.h"
#include "validate/server/metadata.h"
#include "validate/server/resources.h"
#include "validate/server/scheduling.h"

namespace preroll::validate::server {

void checkNamespace(Checker& check) { checkFinalizers(check, check.object()["spec"]["finalizers"], true); }

void checkNode(Checker& check) {
  const Field spec = check.object()["spec"];
  EntryIndex seen;
  for (const Field taint : spec["taints"].items()) {
    check.text(taint["key"], formats::labelKey, Presence::required);
    check.text(taint["value"], formats::labelValue);
    if (checkTaintEffect(check, taint["effect"], Presence::required)) {
      check.unique(seen, taint["key"], {taint["key"].string(), taint["effect"].string()}, "the taint");
    }
  }
  // The single range takes the place of a list that does not start with it.
  const Field primary = spec["podCIDR"];
  const Field ranges = spec["podCIDRs"];
  if (isFilled(primary) && (ranges.items().empty() || ranges.items().front().text() != primary.string())) {
    checkAddressRange(check, primary, primary.string());
  } else {
    checkRangePerFamily(check, ranges);
  }
}

void checkPriorityClass(Checker& check) {
  const Object& object = check.object();
  checkPreemptionPolicy(check, object["preemptionPolicy"]);
  if (!object.name.starts_with("system-")) {
    check.range(object["value"], -unbounded, 1'000'000'000);
  } else if (isAmong(object.name, {"system-cluster-critical", "system-node-critical"})) {
    const std::int64_t value = object.name == "system-node-critical" ? 2'000'001'000 : 2'000'000'000;
    check.range(object["value"], value, value, Presence::required);
    if (object["globalDefault"].isTrue()) check.forbid(object["globalDefault"], "on a built-in priority class");
  } else {
    check.report(RuleId::invalidName, object["metadata"]["name"], "names that start with \"system-\" are reserved",
                 "choose another name");
  }
}

void checkRuntimeClass(Checker& check) {
  const Object& object = check.object();
  check.text(object["handler"], formats::dnsLabel, Presence::required);
  checkOverhead(check, object["overhead"]["podFixed"]);
  checkLabels(check, object["scheduling"]["nodeSelector"]);
  const Field tolerations = object["scheduling"]["tolerations"];
  checkTolerations(check, tolerations);
  EntryIndex seen;
  for (const Field toleration : tolerations.items()) {
    // Lengths tell the operators and the effects apart.
    const std::size_t variant = toleration["operator"].string().size() * 100 + toleration["effect"].string().size();
    check.unique(seen, toleration,
                 {toleration["key"].string(), toleration["value"].string(), static_cast<std::int64_t>(variant)},
                 "the toleration for");
  }
}

void checkLease(Checker& check) {
  const Field spec = check.object()["spec"];
  check.range(spec["leaseDurationSeconds"], 1, unbounded);
  check.notNegative(spec["leaseTransitions"]);
}

void checkApiService(Checker& check) {
  const Field spec = check.object()["spec"];
  if (!check.require(spec)) return;
  const bool versionIsValid = check.text(spec["version"], formats::letterFirstLabel, Presence::required);
  const bool groupIsValid = check.text(spec["group"], formats::subdomain,
                                       spec["version"].string() == "v1" ? Presence::optional : Presence::required);
  const std::string name = fmt::format("{}.{}", spec["version"].string(), spec["group"].string());
  if (versionIsValid && groupIsValid && check.object().name != name) {
    check.report(RuleId::invalidName, check.object()["metadata"]["name"],
                 "an APIService is named after its version and group", "write " + quote(name));
  }
  check.range(spec["groupPriorityMinimum"], 1, 20000, Presence::required);
  check.range(spec["versionPriority"], 1, 1000, Presence::required);

  const Field service = spec["service"];
  const Field insecure = spec["insecureSkipTLSVerify"].isTrue() ? spec["insecureSkipTLSVerify"] : Field();
  const Field bundle = isFilled(spec["caBundle"]) ? spec["caBundle"] : Field();
  if (!service) {
    if (!check.isSuspect(service)) check.forbid(bundle ? bundle : insecure, "without a service");
    return;
  }
  check.requireEach(service, {"namespace", "name"});
  checkPortNumber(check, service["port"], Presence::ifSet);
  if (insecure && bundle) check.conflict(insecure, "with a caBundle", "keep only one of them");
}

}  // namespace preroll::validate::server
