#include "validate/server/addresses.h"

#include <algorithm>

#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::validate::server {
namespace {

bool holdsText(const Node& value, std::string_view text) {
  return value.text() == text ||
         std::ranges::any_of(value.children(), [&](const Node& child) { return holdsText(child, text); });
}

/// An update may keep a value that was stored before the server grew strict.
bool isStrict(const Checker& check, const Field& field) {
  if (!check.atLeast(33) || !check.gate("StrictIPCIDRValidation")) return false;
  return check.existing() == nullptr || !holdsText(*check.existing()->root, field.string());
}

std::nullopt_t refuse(Checker& check, const Field& field, std::string_view text, std::string_view fault,
                      std::string_view help) {
  // Text that still has a brace was cut from the middle of a variable.
  const std::string literal = withoutVariables(text);
  const bool curable =
      literal.find_first_of("{}") != std::string::npos ||
      (hasVariable(text) && literal.find_first_not_of("0123456789abcdefABCDEF.:/") == std::string::npos);
  check.report(RuleId::invalidAddress, field, fmt::format("{} {}", quote(text), fault), std::string(help), Aim::value,
               cureIf(curable, field.string()));
  return std::nullopt;
}

std::nullopt_t refuseAmbiguous(Checker& check, const Field& field, std::string_view text) {
  return refuse(check, field, text, "is read differently by different programs",
                "leave out leading zeros, and write an IPv4 address in its plain form");
}

}  // namespace

std::optional<Network> checkAddress(Checker& check, const Field& field) {
  if (!check.require(field, "give an IP address")) return std::nullopt;
  const std::string_view text = field.string();
  const auto address = Network::parseAddress(text);
  if (!address) return refuse(check, field, text, "is not an IP address", "write it like 192.0.2.10 or 2001:db8::10");
  if (address->ambiguous && isStrict(check, field)) return refuseAmbiguous(check, field, text);
  return address;
}

std::optional<Network> checkRoutableAddress(Checker& check, const Field& field) {
  const auto address = checkAddress(check, field);
  if (!address) return std::nullopt;
  const auto holdsIt = [&](std::string_view range) { return address->isIn(range); };
  const bool local =
      address->isLinkLocalMulticast() ||
      std::ranges::any_of(Words{"0.0.0.0/32", "127.0.0.0/8", "169.254.0.0/16", "::/127", "fe80::/10"}, holdsIt);
  if (!local) return address;
  return refuse(check, field, field.string(), "is an unspecified, loopback or link-local address",
                "use an address that other machines can reach");
}

std::optional<Network> checkAddressRange(Checker& check, const Field& field, std::string_view text) {
  const auto range = Network::parseRange(text);
  if (!range) {
    return refuse(check, field, text, "is not an address range",
                  "write an address and a prefix length, such as 192.0.2.0/24, or 192.0.2.10/32 for one address");
  }
  if (range->ambiguous && isStrict(check, field)) return refuseAmbiguous(check, field, text);
  if (range->hasHostBits() && isStrict(check, field)) {
    return refuse(check, field, text, "has bits set beyond its prefix length",
                  "write the first address of the range, or lengthen the prefix");
  }
  return range;
}

void checkRangePerFamily(Checker& check, const Field& ranges) {
  EntryIndex families;
  for (const Field item : ranges.items()) {
    if (const auto range = checkAddressRange(check, item, item.string()))
      check.unique(families, item, {range->isV4() ? "IPv4" : "IPv6"}, "the family");
  }
}

bool checkPortNumber(Checker& check, const Field& port, Presence presence) {
  return check.range(port, 1, 65535, presence);
}

bool checkPortNumberOrName(Checker& check, const Field& port, Presence presence) {
  if (port.type() != Type::string) return checkPortNumber(check, port, presence);
  if (const auto number = parseInteger(port.string())) {
    return check.report(RuleId::invalidValue, port,
                        fmt::format("{} is quoted, so it is taken for a port's name", quote(port.string())),
                        fmt::format("write {} without quotes", *number));
  }
  return check.text(port, formats::portName, presence);
}

bool checkProtocol(Checker& check, const Field& protocol, Presence presence) {
  return check.oneOf(protocol, {"TCP", "UDP", "SCTP"}, presence);
}

}  // namespace preroll::validate::server
