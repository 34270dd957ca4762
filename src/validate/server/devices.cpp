#include "support/format.h"
#include "support/text.h"
#include "validate/server/kinds.h"
#include "validate/server/pod.h"

namespace preroll::validate::server {
namespace {

constexpr std::size_t mostEntries = 32;

bool isAttributeName(std::string_view text) {
  const std::size_t slash = text.find('/');
  return slash != std::string_view::npos && formats::driverName.fits(text.substr(0, slash)) &&
         formats::identifier.fits(text.substr(slash + 1));
}

constexpr Format attributeName{isAttributeName, std::string_view::npos, RuleId::invalidName, "a device attribute",
                               "write it like \"gpu.example.com/model\""};

void checkSelectors(Checker& check, const Field& selectors) {
  check.maxItems(selectors, mostEntries);
  for (const Field selector : selectors.items()) check.require(selector["cel"]["expression"]);
}

void checkDemand(Checker& check, const Field& demand) {
  check.text(demand["deviceClassName"], formats::subdomain, Presence::required);
  checkSelectors(check, demand["selectors"]);
  check.oneOf(demand["allocationMode"], {"ExactCount", "All"});
  const Field count = demand["count"];
  if (demand["allocationMode"].string() == "All" && count.integer(0) != 0)
    check.conflict(count, "with allocationMode All", "remove it");
  check.notNegative(count);
}

void checkRequestName(Checker& check, const Field& request, EntryIndex& names) {
  check.uniqueText(names, request["name"], formats::dnsLabel, "the request name");
}

void checkRequest(Checker& check, const Field& request) {
  const Field alternatives = check.gated(request["firstAvailable"], "DRAPrioritizedList");
  // The first versions of this API have no `exactly`, and keep its fields in the request itself.
  const bool isFlat =
      check.object().apiVersion.ends_with("/v1alpha3") || check.object().apiVersion.ends_with("/v1beta1");
  if (!isFilled(alternatives)) {
    if (isFlat || check.require(request["exactly"], "say which class of device is wanted"))
      checkDemand(check, isFlat ? request : request["exactly"]);
    return;
  }
  check.atMostOne(request, {"exactly", "firstAvailable"});
  check.maxItems(alternatives, 8);
  EntryIndex names;
  for (const Field alternative : alternatives.items()) {
    checkRequestName(check, alternative, names);
    checkDemand(check, alternative);
  }
}

void checkRequestReferences(Checker& check, const Field& references, const Field& requests, const EntryIndex& names) {
  check.uniqueItems(references, "the request");
  for (const Field reference : references.items()) {
    const std::string_view name = reference.string().substr(0, reference.string().find('/'));
    if (names.find({name}) != nullptr || check.isSuspect(requests)) continue;
    reportUndeclared(check, {reference, name}, "the claim has no request", {requests}, "requests");
  }
}

void checkConfigurations(Checker& check, const Field& configurations) {
  check.maxItems(configurations, mostEntries);
  for (const Field configuration : configurations.items()) {
    const Field opaque = configuration["opaque"];
    if (!check.require(opaque, "give the driver and its parameters")) continue;
    check.text(opaque["driver"], formats::driverName, Presence::required);
    check.require(opaque["parameters"]);
  }
}

}  // namespace

void checkResourceClaim(Checker& check) {
  const Field spec = check.object()["spec"];
  const Field devices = (check.object().kind == "ResourceClaim" ? spec : spec["spec"])["devices"];
  const Field requests = devices["requests"];
  check.maxItems(requests, mostEntries);
  EntryIndex names;
  for (const Field request : requests.items()) {
    checkRequestName(check, request, names);
    checkRequest(check, request);
  }
  check.maxItems(devices["constraints"], mostEntries);
  for (const Field constraint : devices["constraints"].items()) {
    checkRequestReferences(check, constraint["requests"], requests, names);
    if (check.gated(constraint["distinctAttribute"], "DRAConsumableCapacity")) continue;
    check.text(constraint["matchAttribute"], attributeName, Presence::required);
  }
  checkConfigurations(check, devices["config"]);
  for (const Field configuration : devices["config"].items())
    checkRequestReferences(check, configuration["requests"], requests, names);
}

void checkDeviceClass(Checker& check) {
  checkSelectors(check, check.object()["spec"]["selectors"]);
  checkConfigurations(check, check.object()["spec"]["config"]);
}

}  // namespace preroll::validate::server
