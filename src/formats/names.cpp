#include "formats/names.h"

#include <algorithm>

#include "support/text.h"

namespace preroll::formats {
namespace {

using Text = std::string_view;
constexpr std::size_t unlimited = Text::npos;

template <bool (*isPlain)(char)>
bool madeOf(Text text, Text punctuation) {
  return !text.empty() &&
         std::ranges::all_of(text, [&](char c) { return isPlain(c) || punctuation.find(c) != Text::npos; });
}

/// Punctuation may only stand inside.
template <bool (*isPlain)(char)>
bool isWord(Text text, Text punctuation) {
  return madeOf<isPlain>(text, punctuation) && isPlain(text.front()) && isPlain(text.back());
}

bool isLabel(Text text) { return isWord<isLowerOrDigit>(text, "-"); }
bool isLetterFirstLabel(Text text) { return isLabel(text) && isLower(text.front()); }
bool isDomain(Text text) { return allParts(text, '.', isLabel); }
bool isAnyCaseDomain(Text text) {
  return allParts(text, '.', [](Text part) { return isWord<isAlphanumeric>(part, "-"); });
}
bool isWildcardDomain(Text text) { return isDomain(text.starts_with("*.") ? text.substr(2) : text); }
bool isUnderscoreLabel(Text text) { return isWord<isLowerOrDigit>(text, "-_"); }
bool isSearchDomain(Text text) {
  return allParts(text, '.', [](Text part) { return isUnderscoreLabel(part.substr(part.starts_with('_') ? 1 : 0)); });
}

bool isLabelValue(Text text) { return text.empty() || isWord<isAlphanumeric>(text, "-_."); }

template <bool (*isPrefix)(Text)>
bool isQualified(Text text) {
  if (const std::size_t slash = text.find('/'); slash != Text::npos) {
    if (slash > 253 || !isPrefix(text.substr(0, slash))) return false;
    text.remove_prefix(slash + 1);
  }
  return !text.empty() && text.size() <= 63 && isLabelValue(text);
}

bool isPathSegment(Text text) { return text != "." && text != ".." && text.find_first_of("/%") == Text::npos; }

bool isDomainPrefixedPath(Text text) {
  const std::size_t slash = text.find('/');
  return slash <= 253 && isDomain(text.substr(0, slash)) &&
         madeOf<isAlphanumeric>(text.substr(slash + 1), "/-._~%!$&'()*+,;=:");
}

bool isPortName(Text text) { return isLabel(text) && std::ranges::any_of(text, isLower) && !contains(text, "--"); }
bool isDataKey(Text text) { return madeOf<isAlphanumeric>(text, "-_.") && text != "." && !text.starts_with(".."); }
bool isEnvName(Text text) { return isDataKey(text) && !isDigit(text.front()); }
bool isRelaxedEnvName(Text text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '='; });
}
bool isIdentifier(Text text) { return madeOf<isAlphanumeric>(text, "_") && !isDigit(text.front()); }
bool isHeaderName(Text text) { return madeOf<isAlphanumeric>(text, "-"); }
bool isSysctlName(Text text) {
  return allParts(text, '/', [](Text part) { return allParts(part, '.', isUnderscoreLabel); });
}

bool hasNoBacksteps(Text text) {
  return allParts(text, '/', [](Text part) { return part != ".."; });
}
bool isAbsolutePath(Text text) { return text.starts_with('/'); }
bool isRelativePath(Text text) { return !isAbsolutePath(text) && hasNoBacksteps(text); }
bool isVolumeFilePath(Text text) { return isRelativePath(text) && !text.starts_with(".."); }

constexpr RuleId nameRule = RuleId::invalidName;
constexpr RuleId labelRule = RuleId::invalidLabel;
constexpr RuleId valueRule = RuleId::invalidValue;
constexpr Text qualifiedHelp =
    "use up to 63 letters, digits, '-', '_' and '.', starting and ending with a letter or digit, after an optional "
    "prefix such as \"example.com/\"";

}  // namespace

const Format dnsLabel{isLabel, 63, nameRule, "a DNS label",
                      "use lower-case letters, digits and '-', starting and ending with a letter or digit"};
const Format letterFirstLabel{isLetterFirstLabel, 63, nameRule, "a DNS label that starts with a letter",
                              "use lower-case letters, digits and '-', starting with a letter and not ending with '-'"};
const Format subdomain{isDomain, 253, nameRule, "a DNS name",
                       "use lower-case letters, digits, '-' and '.', with a letter or digit at both ends of each part"};
const Format wildcardDomain{isWildcardDomain, 253, nameRule, "a host name",
                            "write a lower-case DNS name with no scheme, port or path; it may start with \"*.\""};
const Format searchDomain{isSearchDomain, 253, nameRule, "a search domain",
                          "use lower-case letters, digits, '-', '_' and '.'"};
const Format qualifiedName{isQualified<isDomain>, unlimited, nameRule, "a qualified name", qualifiedHelp};
const Format labelKey{isQualified<isDomain>, unlimited, labelRule, "a valid label key", qualifiedHelp};
const Format labelValue{isLabelValue, 63, labelRule, "a valid label value",
                        "use letters, digits, '-', '_' and '.', starting and ending with a letter or digit"};
const Format annotationKey{isQualified<isAnyCaseDomain>, unlimited, labelRule, "a valid annotation key", qualifiedHelp};
const Format pathSegment{isPathSegment, unlimited, nameRule, "usable in a URL path",
                         "leave out '/' and '%', and do not use \".\" or \"..\""};
const Format domainPrefixedPath{isDomainPrefixedPath, unlimited, nameRule, "a domain followed by a path",
                                "write it like \"example.com/controller\""};
const Format portName{isPortName, 15, nameRule, "a port name",
                      "use lower-case letters, digits and single inner hyphens, with at least one letter"};
const Format dataKey{isDataKey, 253, nameRule, "a valid data key",
                     "use letters, digits, '-', '_' and '.', and do not start with \"..\""};
const Format envName{isEnvName, unlimited, nameRule, "a variable name that this Kubernetes version accepts",
                     "use letters, digits, '_', '-' and '.', and do not start with a digit"};
const Format relaxedEnvName{isRelaxedEnvName, unlimited, valueRule, "a variable name",
                            "use printable ASCII characters other than '='"};
const Format identifier{isIdentifier, unlimited, nameRule, "an identifier",
                        "use letters, digits and '_', and do not start with a digit"};
const Format headerName{isHeaderName, unlimited, nameRule, "an HTTP header name", "use letters, digits and '-'"};
const Format sysctlName{isSysctlName, 253, nameRule, "a sysctl name", "write it like \"net.core.somaxconn\""};
const Format driverName{isAnyCaseDomain, 63, nameRule, "a CSI driver name", "write it like \"disk.csi.example.com\""};
const Format provisionerName{isQualified<isAnyCaseDomain>, unlimited, nameRule, "a provisioner name", qualifiedHelp};
const Format pathWithoutBacksteps{hasNoBacksteps, unlimited, valueRule, "a path without \"..\"",
                                  "name the place directly"};
const Format relativePath{isRelativePath, unlimited, valueRule, "a relative path that stays inside its folder",
                          "leave out the leading '/' and any \"..\""};
const Format volumeFilePath{isVolumeFilePath, unlimited, valueRule, "a relative path that stays inside the volume",
                            "leave out the leading '/' and any \"..\""};
const Format absolutePath{isAbsolutePath, unlimited, valueRule, "an absolute path", "start it with '/'"};

}  // namespace preroll::formats
