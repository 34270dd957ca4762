#include "validate/server/addresses.h"

#include <arpa/inet.h>

#include <algorithm>

#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::validate::server {
namespace {

constexpr int mappedBits = 96;
constexpr std::size_t mappedBytes = mappedBits / 8;

/// The server reads leading zeros as decimal, unlike inet_pton.
std::optional<int> decimalUpTo(std::string_view text, int most, bool& padded) {
  if (!std::ranges::all_of(text, isDigit)) return std::nullopt;
  const auto value = parseInteger(text);
  if (!value || *value > most) return std::nullopt;
  padded = padded || (text.size() > 1 && text.front() == '0');
  return static_cast<int>(*value);
}

bool bitAt(const Network& network, int bit) { return ((network.bytes[bit / 8] >> (7 - bit % 8)) & 1) != 0; }

bool isStrict(const Checker& check) { return check.atLeast(33) && check.gate("StrictIPCIDRValidation"); }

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

std::optional<Network> Network::parseAddress(std::string_view text) {
  Network result;
  if (preroll::contains(text, ":")) {
    if (text.find('\0') != std::string_view::npos) return std::nullopt;
    if (inet_pton(AF_INET6, std::string(text).c_str(), result.bytes.data()) != 1) return std::nullopt;
    result.ambiguous = result.isV4();
    return result;
  }
  result.bytes[mappedBytes - 2] = result.bytes[mappedBytes - 1] = 0xFF;
  std::size_t next = mappedBytes;
  const bool parsed = allParts(text, '.', [&](std::string_view part) {
    const auto value = decimalUpTo(part, 255, result.ambiguous);
    if (!value || next == result.bytes.size()) return false;
    result.bytes[next++] = static_cast<std::uint8_t>(*value);
    return true;
  });
  return parsed && next == result.bytes.size() ? std::optional(result) : std::nullopt;
}

std::optional<Network> Network::parseRange(std::string_view text) {
  const std::size_t slash = text.find('/');
  auto result = slash == std::string_view::npos ? std::nullopt : parseAddress(text.substr(0, slash));
  if (!result) return std::nullopt;
  const int skipped = preroll::contains(text, ":") ? 0 : mappedBits;
  const auto bits = decimalUpTo(text.substr(slash + 1), 128 - skipped, result->ambiguous);
  if (!bits) return std::nullopt;
  result->prefixBits = skipped + *bits;
  return result;
}

bool Network::isV4() const {
  constexpr std::array<std::uint8_t, mappedBytes> mapped = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
  return std::equal(mapped.begin(), mapped.end(), bytes.begin());
}

bool Network::contains(const Network& other) const {
  for (int bit = 0; bit < prefixBits; ++bit) {
    if (bitAt(*this, bit) != bitAt(other, bit)) return false;
  }
  return isV4() == other.isV4();
}

bool Network::hasHostBits() const {
  for (int bit = prefixBits; bit < 128; ++bit) {
    if (bitAt(*this, bit)) return true;
  }
  return false;
}

std::optional<Network> checkAddress(Checker& check, const Field& field) {
  if (!check.require(field, "give an IP address")) return std::nullopt;
  const std::string_view text = field.string();
  const auto address = Network::parseAddress(text);
  if (!address) return refuse(check, field, text, "is not an IP address", "write it like 192.0.2.10 or 2001:db8::10");
  if (address->ambiguous && isStrict(check)) return refuseAmbiguous(check, field, text);
  return address;
}

std::optional<Network> checkRoutableAddress(Checker& check, const Field& field) {
  const auto address = checkAddress(check, field);
  if (!address) return std::nullopt;
  const auto within = [&](Words ranges) {
    return std::ranges::any_of(ranges,
                               [&](std::string_view range) { return Network::parseRange(range)->contains(*address); });
  };
  const bool linkMulticast = address->bytes[0] == 0xFF && (address->bytes[1] & 0x0F) == 2;
  const bool local = address->isV4() ? within({"0.0.0.0/32", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/24"})
                                     : linkMulticast || within({"::/127", "fe80::/10"});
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
  if (range->ambiguous && isStrict(check)) return refuseAmbiguous(check, field, text);
  if (range->hasHostBits() && isStrict(check)) {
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
