#include "formats/network.h"

#include <arpa/inet.h>

#include <algorithm>

#include "formats/names.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::formats {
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

Network Network::masked() const {
  Network first = *this;
  for (int bit = prefixBits; bit < 128; ++bit) first.bytes[bit / 8] &= static_cast<std::uint8_t>(~(0x80U >> (bit % 8)));
  return first;
}

int Network::prefixLength() const { return prefixBits - (isV4() ? mappedBits : 0); }

std::string Network::address() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  const std::string_view address =
      inet_ntop(isV4() ? AF_INET : AF_INET6, bytes.data() + (isV4() ? mappedBytes : 0), text.data(), text.size());
  if (isV4() || !preroll::contains(address, ".")) return std::string(address);
  // The C library ends some IPv6 addresses in IPv4's form.
  return fmt::format("::{:x}:{:x}", bytes[12] << 8U | bytes[13], bytes[14] << 8U | bytes[15]);
}

}  // namespace preroll::formats
