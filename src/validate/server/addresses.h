#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "validate/server/checker.h"

namespace preroll::validate::server {

/// An IP address, or a range of them.
struct Network {
  std::array<std::uint8_t, 16> bytes{};  ///< An IPv4 address is held in its IPv6-mapped form.
  int prefixBits = 128;                  ///< Counted over all 16 bytes.
  bool ambiguous = false;                ///< Has leading zeros, or is IPv4 written as IPv6.

  static std::optional<Network> parseAddress(std::string_view text);
  static std::optional<Network> parseRange(std::string_view text);

  bool isV4() const;
  bool contains(const Network& other) const;
  bool hasHostBits() const;
};

// These give the parsed value if the server accepts it.
std::optional<Network> checkAddress(Checker& check, const Field& field);
/// Also refuses addresses that cannot be reached from another machine.
std::optional<Network> checkRoutableAddress(Checker& check, const Field& field);
/// `text` is the field's value, or a part of it.
std::optional<Network> checkAddressRange(Checker& check, const Field& field, std::string_view text);

/// A list of at most one IPv4 and one IPv6 range.
void checkRangePerFamily(Checker& check, const Field& ranges);

bool checkPortNumber(Checker& check, const Field& port, Presence presence);
bool checkPortNumberOrName(Checker& check, const Field& port, Presence presence);
bool checkProtocol(Checker& check, const Field& protocol, Presence presence = Presence::optional);

}  // namespace preroll::validate::server
