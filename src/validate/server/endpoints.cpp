#include "support/format.h"
#include "support/text.h"
#include "validate/server/addresses.h"
#include "validate/server/kinds.h"

namespace preroll::validate::server {
namespace {

void checkSliceAddress(Checker& check, const Field& field, std::string_view type) {
  if (type == "FQDN") {
    std::string_view name = field.string();
    if (name.ends_with('.')) name.remove_suffix(1);
    if (check.textPart(field, name, formats::subdomain) && !contains(name, ".")) {
      check.report(RuleId::invalidName, field, quote(name) + " is not a full domain name",
                   "write it like \"db.example.com\"");
    }
  } else if (const auto address = checkRoutableAddress(check, field); address && address->isV4() != (type == "IPv4")) {
    check.report(RuleId::invalidAddress, field, fmt::format("{} is not an {} address", quote(field.string()), type),
                 "put it in a slice with the other addressType");
  }
}

void checkHints(Checker& check, const Field& hints, const Format& format) {
  check.maxItems(hints, 8);
  EntryIndex names;
  for (const Field hint : hints.items()) {
    if (check.textPart(hint["name"], hint["name"].string(), format)) check.unique(names, hint["name"], "the name");
  }
}

}  // namespace

void checkEndpoints(Checker& check) {
  for (const Field subset : check.object()["subsets"].items()) {
    if (!isFilled(subset["notReadyAddresses"]))
      check.require(subset["addresses"], "list an address here or under notReadyAddresses");
    for (const std::string_view key : {"addresses", "notReadyAddresses"}) {
      for (const Field address : subset[key].items()) {
        checkRoutableAddress(check, address["ip"]);
        check.text(address["hostname"], formats::dnsLabel);
        check.text(address["nodeName"], formats::subdomain, Presence::ifSet);
      }
    }
    const std::span<const Node> ports = subset["ports"].items();
    for (const Field port : ports) {
      check.text(port["name"], formats::dnsLabel, ports.size() > 1 ? Presence::required : Presence::optional);
      checkPortNumber(check, port["port"], Presence::required);
      checkProtocol(check, port["protocol"]);
      check.text(port["appProtocol"], formats::qualifiedName, Presence::ifSet);
    }
  }
}

void checkEndpointSlice(Checker& check) {
  const Object& slice = check.object();
  const bool typeIsKnown = check.oneOf(slice["addressType"], {"IPv4", "IPv6", "FQDN"}, Presence::required);
  check.maxItems(slice["endpoints"], 1000);
  for (const Field endpoint : slice["endpoints"].items()) {
    check.require(endpoint["addresses"]);
    check.maxItems(endpoint["addresses"], 100);
    for (const Field address : endpoint["addresses"].items()) {
      if (typeIsKnown) checkSliceAddress(check, address, slice["addressType"].string());
    }
    check.text(endpoint["hostname"], formats::dnsLabel, Presence::ifSet);
    check.text(endpoint["nodeName"], formats::subdomain, Presence::ifSet);
    checkHints(check, endpoint["hints"]["forZones"], formats::labelValue);
    checkHints(check, check.gated(endpoint["hints"]["forNodes"], "PreferSameTrafficDistribution"), formats::subdomain);
  }
  EntryIndex names;
  for (const Field port : slice["ports"].items()) {
    check.uniqueText(names, port["name"], formats::dnsLabel, "the port name", Presence::optional);
    checkProtocol(check, port["protocol"], Presence::ifSet);
    check.text(port["appProtocol"], formats::qualifiedName, Presence::ifSet);
  }
}

}  // namespace preroll::validate::server
