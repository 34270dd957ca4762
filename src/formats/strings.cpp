// The server's formats are often looser or stricter than the standards that they are named for. The server decides.

#include "formats/strings.h"

#include <re2/re2.h>

#include <algorithm>

#include "formats/network.h"
#include "formats/patterns.h"
#include "formats/timestamps.h"
#include "support/base64.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::formats {
namespace {

Match matchIf(bool fits) { return fits ? Match::yes : Match::no; }

/// Letters and symbols of any script count. A name without dots may have a dash only in second place, and a name with
/// dots ends in two letters or more, so no IP address is a host name.
bool isHostname(std::string_view text) {
  const auto labels = split(text, '.');
  if (text.size() > 255 || std::ranges::any_of(labels, [](std::string_view label) { return label.size() > 63; }))
    return false;
  if (labels.size() == 1) return fitsWhole(text, R"([\d\pL\pS]-?[\d\pL\pS]*)");
  return fitsWhole(labels.back(), R"(\pL\pL+)") && std::all_of(labels.begin(), labels.end() - 1, [](auto label) {
           return fitsWhole(label, R"([-\d\pL\pS]+)") && label.front() != '-' && label.back() != '-';
         });
}

/// Leading zeros are let through in every part of the address.
std::optional<Network> parsePaddedAddress(std::string_view text) {
  std::string plain(text);
  if (contains(text, ":")) RE2::GlobalReplace(&plain, *compiledPattern(R"((^|[:.])0+([[:xdigit:]]))"), R"(\1\2)");
  return Network::parseAddress(plain);
}

bool isCidr(std::string_view text) {
  const auto parts = split(text, '/');
  if (parts.size() != 2 || !parsePaddedAddress(parts[0]) || !std::ranges::all_of(parts[1], isDigit)) return false;
  return parseInteger(parts[1]).value_or(129) <= (contains(text, ":") ? 128 : 32);
}

Match matchMac(std::string_view text) {
  // Go has begun to take bare digits, so the answer depends on the compiler that built the server.
  if (fitsWhole(text, "[[:xdigit:]]{12}|[[:xdigit:]]{16}|[[:xdigit:]]{40}")) return Match::unknown;
  return matchIf(std::ranges::any_of(std::string_view(":-."), [&](char separator) {
    const std::size_t width = separator == '.' ? 4 : 2;
    const auto groups = split(text, separator);
    const std::size_t bytes = groups.size() * width / 2;
    return (bytes == 6 || bytes == 8 || bytes == 20) && std::ranges::all_of(groups, [&](std::string_view group) {
             return group.size() == width && fitsWhole(group, "[[:xdigit:]]+");
           });
  }));
}

bool hasWholeEscapes(std::string_view text) { return fitsWhole(text, "(?:[^%]|%[[:xdigit:]]{2})*"); }

Match matchAuthority(std::string_view authority) {
  const std::size_t at = authority.rfind('@');
  const std::string_view user = at == std::string_view::npos ? "" : authority.substr(0, at);
  if (!fitsWhole(user, "[-\\w.:~!$&'()*+,;=%@]*") || !hasWholeEscapes(user)) return Match::no;
  const std::string_view host = authority.substr(at + 1);
  if (host.starts_with('[')) {
    const std::string_view address = host.substr(1, host.find(']') - 1);
    const auto parsed = Network::parseAddress(address);
    if (parsed && !parsed->isV4() && fitsWhole(host.substr(address.size() + 1), R"(\](:\d*)?)")) return Match::yes;
  }
  if (!host.starts_with('[') && !hasWholeEscapes(host)) return Match::no;
  // Releases of Go differ over these.
  if (host.find_first_of("[]%") != std::string_view::npos || std::ranges::count(host, ':') > 1) return Match::unknown;
  return matchIf(fitsWhole(host, R"([^ #:\\^`{|}]*(:\d*)?)"));
}

/// What an HTTP request may ask for: an absolute path, or anything after a scheme.
Match matchUri(std::string_view text) {
  if (text == "*") return Match::yes;
  if (!fitsWhole(text, R"((/|[A-Za-z][-+.A-Za-z\d]*:)[^\x00-\x1f\x7f]*)")) return Match::no;
  const bool hasScheme = text.front() != '/';
  text = text.substr(0, text.find('?'));
  if (hasScheme) text.remove_prefix(text.find(':') + 1);
  if (!text.starts_with('/')) return Match::yes;
  const std::size_t path = hasScheme && text.starts_with("//") ? std::min(text.find('/', 2), text.size()) : 0;
  if (!hasWholeEscapes(text.substr(path))) return Match::no;
  return path > 0 ? matchAuthority(text.substr(2, path - 2)) : Match::yes;
}

/// Judges `user@host` and `Name <user@host>`, and leaves open what has quotes, comments, groups or brackets.
Match matchEmail(std::string_view text) {
  constexpr std::string_view word = R"([^\x00-\x20\x7f()<>\[\]:;@\\,."]+)";
  static const std::string address = fmt::format(R"({0}(\.{0})*@{0}(\.{0})*)", word);
  if (fitsWhole(text, address) || fitsWhole(text, R"([\w ]*<)" + address + ">")) return Match::yes;
  const bool plain = text.find_first_of(" \t\"<(:[") == std::string_view::npos;
  return plain || !contains(text, "@") ? Match::no : Match::unknown;
}

/// Go's own form, or any text in which a whole number is followed by a unit: `1 day`, `3w`.
Match matchDuration(std::string_view text) {
  if (fitsWhole(text, R"((?s).*\d{19}.*)")) return Match::unknown;
  if (fitsWhole(text,
                R"((?s).*\d\s*(?i:(ns|us|ms|s|m|h|hr|d|w|wk)([^a-zµ].*)?|(nano|micro|milli|sec|min|hour|day|week).*))"))
    return Match::yes;
  if (fitsWhole(text, R"([-+]?(0|((\d+\.?\d*|\.\d+)([nuµμm]?s|m|h))+))")) return Match::yes;
  return std::ranges::any_of(text, isWide) ? Match::unknown : Match::no;
}

/// The server reads no further than a second `T`.
bool isDateTime(std::string_view text) {
  return isDate(text.substr(0, 10)) &&
         fitsWhole(text.substr(10),
                   R"([Tt]([01]\d|2[0-3])(:[0-5]\d){2}([^Tt\n]\d+)?([Zz]|[-+]\d\d:\d\d)([Tt](?s:.*))?)");
}

bool isUuid(std::string_view text, std::string_view version) {
  if (!fitsWhole(text, "[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}")) return false;
  std::string digits = lowercase(text);
  std::erase(digits, '-');
  return version.empty() || (digits[12] == version[0] && (version == "3" || contains("89ab", digits.substr(16, 1))));
}

/// `length` is "10", "13" or empty for either.
bool isIsbn(std::string_view text, std::string_view length) {
  std::string digits(text);
  std::erase_if(digits, [](char c) { return contains("- \t\n\f\r", {&c, 1}); });
  if (!fitsWhole(digits, R"(\d{9}[\dX]|\d{13})") || !(length.empty() || length == std::to_string(digits.size())))
    return false;
  const bool old = digits.size() == 10;
  std::size_t sum = 0;
  for (std::size_t i = 0; i < digits.size(); ++i)
    sum += (digits[i] == 'X' ? 10 : digits[i] - '0') * (old ? i + 1 : 1 + i % 2 * 2);
  return sum % (old ? 11 : 10) == 0;
}

/// Releases differ over the issuers that they know, so a right check digit settles nothing.
Match matchCardNumber(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char c) { return !isDigit(c); });
  int sum = 0;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const int term = (digits[i] - '0') * ((digits.size() - i) % 2 == 0 ? 2 : 1);
    sum += term / 10 + term % 10;
  }
  return digits.size() >= 13 && sum % 10 == 0 ? Match::unknown : Match::no;
}

bool isRgbColor(std::string_view text) {
  static const std::string pattern = fmt::format(R"(rgb\({0},{0},{0}\))", R"(\s*([1-9]?\d|1\d\d|2[0-4]\d|25[0-5])\s*)");
  return fitsWhole(text, pattern);
}

}  // namespace

Match matchFormat(std::string_view text, std::string_view format) {
  if (format.empty()) return Match::yes;
  std::string name(format);
  std::erase(name, '-');
  if (name == "datetime") return matchIf(isDateTime(text));
  if (name == "date") return matchIf(isDate(text));
  if (name == "duration") return matchDuration(text);
  if (name == "byte")
    return matchIf(!text.empty() && text.find_first_of("\r\n") == std::string_view::npos && decodeBase64(text));
  if (name == "hostname") return matchIf(isHostname(text));
  if (name == "ipv4") return matchIf(contains(text, ".") && parsePaddedAddress(text));
  if (name == "ipv6") return matchIf(contains(text, ":") && Network::parseAddress(text));
  if (name == "cidr") return matchIf(isCidr(text));
  if (name == "mac") return matchMac(text);
  if (name == "uri") return matchUri(text);
  if (name == "email") return matchEmail(text);
  if (isAmong(name, {"uuid", "uuid3", "uuid4", "uuid5"})) return matchIf(isUuid(text, name.substr(4)));
  if (isAmong(name, {"isbn", "isbn10", "isbn13"})) return matchIf(isIsbn(text, name.substr(4)));
  if (name == "creditcard") return matchCardNumber(text);
  if (name == "ssn") return matchIf(fitsWhole(text, R"(\d{3}[- ]\d\d[- ]\d{4})"));
  if (name == "bsonobjectid") return matchIf(fitsWhole(text, "[[:xdigit:]]{24}"));
  if (name == "hexcolor") return matchIf(fitsWhole(text, "#?([[:xdigit:]]{3}){1,2}"));
  if (name == "rgbcolor") return matchIf(isRgbColor(text));
  return Match::yes;
}

}  // namespace preroll::formats
