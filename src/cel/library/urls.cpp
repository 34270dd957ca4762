#include <re2/re2.h>

#include <map>

#include "cel/library/library.h"
#include "formats/patterns.h"
#include "formats/strings.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cel {
namespace {

struct Url {
  std::string scheme;
  std::string host;  ///< With its port.
  std::string path;
  std::string query;

  explicit Url(const Call& call) {
    constexpr std::string_view parts =
        R"((?s)(?:([^:/?#]+):)?(?://(?:[^/?#]*@)?([^/?#]*))?(?:(/[^?#]*)|[^?#]*)(?:\?([^#]*))?(?:#.*)?)";
    call.evaluation.chargeText(call.text(0).size());
    RE2::FullMatch(std::string(call.text(0)), *formats::compiledPattern(parts), &scheme, &host, &path, &query);
  }

  /// Where the port's colon stands, or the end.
  std::size_t hostnameEnd() const {
    const std::size_t colon = host.rfind(':');
    return colon == std::string::npos || host.ends_with(']') ? host.size() : colon;
  }
};

Value toUrl(const Call& call) {
  call.evaluation.chargeText(call.text(0).size());
  const formats::Match match = formats::matchFormat(call.text(0), "uri");
  if (match == formats::Match::unknown) return Value::unknown("a URL that releases of Go judge differently");
  return match == formats::Match::yes ? Value::ofText(Kind::url, call.text(0))
                                      : Value::error("URL parse error during conversion from string");
}

/// Nothing if an escape is broken.
std::optional<std::string> withoutPercents(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool isEscape = text[at] == '%';
    const auto byte = isEscape && at + 2 < text.size() ? parseUnsigned(text.substr(at + 1, 2), 16) : std::nullopt;
    if (isEscape && !byte) return std::nullopt;
    plain += isEscape ? static_cast<char>(*byte) : text[at];
    at += isEscape ? 2 : 0;
  }
  return plain;
}

/// A path that is well escaped stays as it was written.
Value escapedPath(const Call& call) {
  const std::string path = Url(call).path;
  if (formats::fitsWhole(path, R"([-\w.~$&+,/:;=@!'()*\[\]%]*)")) return call.evaluation.string(path);
  std::string escaped;
  for (const char c : withoutPercents(path).value_or(path)) {
    const bool isSafe = isAlphanumeric(c) || contains("-_.~$&+,/:;=@", {&c, 1});
    escaped += isSafe ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return call.evaluation.string(escaped);
}

Value queryOf(const Call& call) {
  std::string query = Url(call).query;
  std::ranges::replace(query, '+', ' ');
  std::map<std::string, std::vector<Value>> parameters;
  for (const std::string_view pair : split(query, '&')) {
    const std::size_t equals = std::min(pair.find('='), pair.size());
    const auto key = withoutPercents(pair.substr(0, equals));
    const auto value = withoutPercents(pair.substr(std::min(equals + 1, pair.size())));
    if (key && value && !pair.empty() && !contains(pair, ";"))
      parameters[*key].push_back(call.evaluation.string(*value));
  }
  std::vector<Value> entries;
  for (const auto& [key, values] : parameters)
    entries.insert(entries.end(), {call.evaluation.string(key), call.evaluation.list(values)});
  return call.evaluation.map(entries);
}

Value hostnameOf(const Call& call) {
  const Url url(call);
  const std::string name = url.host.substr(0, url.hostnameEnd());
  return call.evaluation.string(name.starts_with('[') ? name.substr(1, name.size() - 2) : name);
}

Value portOf(const Call& call) {
  const Url url(call);
  return call.evaluation.string(url.host.substr(std::min(url.hostnameEnd() + 1, url.host.size())));
}

}  // namespace

void declareUrls(Declarations declare) {
  using enum Kind;
  declare.global("url", {string}, toUrl);
  declare.global("isURL", {string}, converts<toUrl>);
  declare.member("getScheme", {url},
                 [](const Call& call) { return call.evaluation.string(lowercase(Url(call).scheme)); });
  declare.member("getHost", {url}, [](const Call& call) { return call.evaluation.string(Url(call).host); });
  declare.member("getHostname", {url}, hostnameOf);
  declare.member("getPort", {url}, portOf);
  declare.member("getEscapedPath", {url}, escapedPath);
  declare.member("getQuery", {url}, queryOf);
}

}  // namespace preroll::cel
