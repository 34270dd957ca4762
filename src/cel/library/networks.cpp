// IP addresses and ranges. A value holds its canonical text.

#include "cel/library/library.h"
#include "formats/network.h"
#include "support/format.h"

namespace preroll::cel {
namespace {

using formats::Network;

/// Leading zeros, zones and IPv4 written as IPv6 are all refused.
std::optional<Network> networkIn(const Value& value, Kind kind) {
  if (!value.is(kind) && !value.is(Kind::string)) return std::nullopt;
  const auto network = kind == Kind::ip ? Network::parseAddress(value.text()) : Network::parseRange(value.text());
  return network && !network->ambiguous ? network : std::nullopt;
}

Value valueOfNetwork(const std::optional<Network>& network, Kind kind, Evaluation& evaluation) {
  if (!network)
    return Value::error(kind == Kind::ip ? "IP Address parse error during conversion from string"
                                         : "network address parse error during conversion from string");
  return evaluation.text(
      kind, kind == Kind::ip ? network->address() : fmt::format("{}/{}", network->address(), network->prefixLength()));
}

template <Kind kind>
Value toNetwork(const Call& call) {
  return valueOfNetwork(networkIn(call[0], kind), kind, call.evaluation);
}

Network targetOf(const Call& call) { return *networkIn(call[0], call[0].kind()); }

template <Kind kind>
Value rangeContains(const Call& call) {
  const auto other = networkIn(call[1], kind);
  if (!other) return valueOfNetwork(other, kind, call.evaluation);
  return Value::ofBool(targetOf(call).contains(*other) && targetOf(call).prefixBits <= other->prefixBits);
}

Value isWithinAny(const Call& call, std::initializer_list<std::string_view> ranges) {
  const Network address = targetOf(call);
  return Value::ofBool(std::ranges::any_of(ranges, [&](std::string_view range) { return address.isIn(range); }));
}

Value isCanonical(const Call& call) {
  const Value address = toNetwork<Kind::ip>(call);
  return address.isFault() ? address : Value::ofBool(address.text() == call.text(0));
}

Value isGlobalUnicast(const Call& call) {
  return Value::ofBool(isWithinAny(call, {"0.0.0.0/32", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/4",
                                          "255.255.255.255/32", "::/127", "fe80::/10", "ff00::/8"})
                           .isFalse());
}

}  // namespace

void declareNetworks(Declarations declare) {
  using enum Kind;
  declare.global("ip", {string}, toNetwork<ip>);
  declare.global("isIP", {string}, converts<toNetwork<ip>>);
  declare.global("ip.isCanonical", {string}, isCanonical);
  declare.member("family", {ip}, [](const Call& call) { return Value::ofInt(targetOf(call).isV4() ? 4 : 6); });
  declare.member("isUnspecified", {ip}, [](const Call& call) { return isWithinAny(call, {"0.0.0.0/32", "::/128"}); });
  declare.member("isLoopback", {ip}, [](const Call& call) { return isWithinAny(call, {"127.0.0.0/8", "::1/128"}); });
  declare.member("isLinkLocalUnicast", {ip},
                 [](const Call& call) { return isWithinAny(call, {"169.254.0.0/16", "fe80::/10"}); });
  declare.member("isLinkLocalMulticast", {ip},
                 [](const Call& call) { return Value::ofBool(targetOf(call).isLinkLocalMulticast()); });
  declare.member("isGlobalUnicast", {ip}, isGlobalUnicast);

  declare.global("cidr", {string}, toNetwork<cidr>);
  declare.global("isCIDR", {string}, converts<toNetwork<cidr>>);
  declare.member("containsIP", {cidr, any}, rangeContains<ip>);
  declare.member("containsCIDR", {cidr, any}, rangeContains<cidr>);
  declare.member("ip", {cidr}, [](const Call& call) { return valueOfNetwork(targetOf(call), ip, call.evaluation); });
  declare.member("masked", {cidr},
                 [](const Call& call) { return valueOfNetwork(targetOf(call).masked(), cidr, call.evaluation); });
  declare.member("prefixLength", {cidr}, [](const Call& call) { return Value::ofInt(targetOf(call).prefixLength()); });
}

}  // namespace preroll::cel
