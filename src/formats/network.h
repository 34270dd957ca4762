#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace preroll::formats {

/// An IP address, or a range of them.
struct Network {
  std::array<std::uint8_t, 16> bytes{};  ///< An IPv4 address is held in its IPv6-mapped form.
  int prefixBits = 128;                  ///< Counted over all 16 bytes.
  bool ambiguous = false;                ///< Has leading zeros, or is IPv4 written as IPv6.

  static std::optional<Network> parseAddress(std::string_view text);
  static std::optional<Network> parseRange(std::string_view text);

  bool isV4() const;
  bool contains(const Network& other) const;
  bool hasHostBits() const { return masked().bytes != bytes; }
  /// The first address of the range.
  Network masked() const;
  /// Whether this address lies in a range that is spelt out in the source.
  bool isIn(std::string_view range) const { return parseRange(range)->contains(*this); }
  bool isLinkLocalMulticast() const { return isIn("224.0.0.0/24") || (bytes[0] == 0xFF && (bytes[1] & 0x0F) == 2); }
  /// As it is written after the slash.
  int prefixLength() const;
  /// The address in its canonical form.
  std::string address() const;
};

}  // namespace preroll::formats
