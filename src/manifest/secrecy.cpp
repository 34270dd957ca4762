#include "manifest/secrecy.h"

#include <algorithm>
#include <array>
#include <limits>

#include "manifest/object.h"
#include "manifest/reader/passage.h"
#include "support/text.h"

namespace preroll {
namespace {

constexpr auto secretFields = std::to_array<std::string_view>({"apiVersion",
                                                               "kind",
                                                               "metadata",
                                                               "data",
                                                               "stringData",
                                                               "binaryData",
                                                               "type",
                                                               "immutable",
                                                               "items",
                                                               "spec",
                                                               "status",
                                                               "name",
                                                               "generateName",
                                                               "namespace",
                                                               "labels",
                                                               "annotations",
                                                               "finalizers",
                                                               "ownerReferences",
                                                               "uid",
                                                               "controller",
                                                               "blockOwnerDeletion",
                                                               "creationTimestamp",
                                                               "deletionTimestamp",
                                                               "deletionGracePeriodSeconds",
                                                               "generation",
                                                               "resourceVersion",
                                                               "selfLink",
                                                               "managedFields"});

/// The keys that the types of Secret require.
constexpr auto requiredKeys =
    std::to_array<std::string_view>({"tls.crt", "tls.key", ".dockerconfigjson", ".dockercfg", "username", "password",
                                     "ssh-privatekey", "kubernetes.io/service-account.name"});

bool isNearSecretKind(std::string_view kind) {
  constexpr auto kinds = std::to_array<std::string_view>({"Secret", "Secrets", "SecretList", "SecretGenerator"});
  return closest(firstWord(kind), kinds).has_value();
}

/// Where a word stands as a key, quoted or not.
struct KeyUse {
  bool startsLine;
  std::string_view value;  ///< The letters that follow the colon.
};

std::vector<KeyUse> usesOfKey(std::string_view text, std::string_view key) {
  std::vector<KeyUse> uses;
  // The search leaves out the first letter, which may be a capital.
  const std::string_view tail = key.substr(1);
  for (std::size_t at = text.find(tail, 1); at != std::string_view::npos; at = text.find(tail, at + 1)) {
    const std::size_t start = at - 1;
    if ((text[start] | ' ') != key[0] || (start > 0 && isAlphanumeric(text[start - 1]))) continue;
    const bool startsLine = start == 0 || text[start - 1] == '\n';
    const std::size_t colon = text.find_first_not_of("\"' ", at + tail.size());
    if (colon == std::string_view::npos || (text[colon] != ':' && !startsLine)) continue;
    const std::string_view rest = text.substr(std::min(text.find_first_not_of("\"': \t\r\n", colon), text.size()));
    uses.push_back({startsLine, {rest.begin(), std::ranges::find_if_not(rest, isAlphanumeric)}});
  }
  return uses;
}

/// Whether the text starts as a document does, and has the three keys of an object at its left margin.
bool isWholeObject(const Passage& passage) {
  std::string_view text = passage.text;
  for (std::string_view rest = trimmed(text); rest.starts_with('#') || rest.starts_with("{{"); rest = trimmed(text)) {
    const std::size_t end = text.find('\n', static_cast<std::size_t>(rest.data() - text.data()));
    text.remove_prefix(std::min(end, text.size() - 1) + 1);
  }
  text.remove_prefix(std::min(text.find_first_not_of("\r\n"), text.size()));
  const auto has = [&](std::string_view line) { return text.starts_with(line.substr(1)) || contains(text, line); };
  return !passage.badSeparator && !text.empty() && isLower(text[0]) && has("\napiVersion:") && has("\nkind:") &&
         has("\nmetadata:");
}

bool mentionsSecret(const Passage& passage) {
  const std::string_view text = passage.text;
  if (contains(text, "stringData") || contains(text, "secretGenerator")) return true;
  const std::vector<KeyUse> kinds = usesOfKey(text, "kind");
  const std::vector<KeyUse> data = usesOfKey(text, "data");
  const auto namesSecret = [](const KeyUse& kind) { return isNearSecretKind(kind.value); };
  if (std::ranges::any_of(kinds, namesSecret)) {
    // Another kind of object may only refer to a Secret, as a Gateway does to its certificate.
    const auto isOwn = [&](const KeyUse& kind) {
      return kind.startsLine && (namesSecret(kind) || kind.value.ends_with("List"));
    };
    return !data.empty() || contains(text, "/data") || std::ranges::any_of(kinds, isOwn) || !isWholeObject(passage);
  }
  const auto configMaps = std::ranges::count(kinds, "ConfigMap", &KeyUse::value);
  const auto atMargin = std::ranges::count(data, true, &KeyUse::startsLine);
  return atMargin > configMaps || (std::ssize(data) > configMaps && !isWholeObject(passage));
}

/// `shown` decides on the text between each pair of double quotes.
template <typename Predicate>
std::string keepQuoted(std::string_view message, Predicate shown) {
  std::string result;
  for (std::size_t open = message.find('"'); open != std::string_view::npos; open = message.find('"')) {
    std::size_t close = open + 1;
    while (close < message.size() && message[close] != '"') close += message[close] == '\\' ? 2 : 1;
    const std::string_view quoted = message.substr(open + 1, close - open - 1);
    result.append(message.substr(0, open + 1)).append(shown(quoted) ? quoted : "…").append("\"");
    message.remove_prefix(std::min(close + 1, message.size()));
  }
  return result.append(message);
}

void gatherText(const Node& node, std::string& text) {
  text.append(lowercase(node.key())).append("\n").append(lowercase(node.text())).append("\n");
  for (const Node& child : node.children()) gatherText(child, text);
}

/// The path up to its first step that the user may have made up.
template <typename Predicate>
FieldPath knownPart(std::string_view path, Predicate isField) {
  FieldPath known;
  std::string_view parent;
  while (!path.empty()) {
    const bool bracketed = path[0] == '[';
    if (bracketed || path[0] == '.') path.remove_prefix(1);
    const std::string_view step = path.substr(0, path.find_first_of(bracketed ? "]" : ".["));
    path.remove_prefix(std::min(path.size(), step.size() + (bracketed ? 1 : 0)));
    const bool isItem = isAmong(parent, {"items", "finalizers", "ownerReferences"}) && step.size() < 4 &&
                        std::ranges::all_of(step, isDigit);
    if (!(bracketed ? isItem || isAmong(step, requiredKeys) : isField(step))) break;
    known = bracketed ? known.itemNamed(step) : known.member(step);
    parent = step;
  }
  return known;
}

}  // namespace

bool holdsSecret(const Node& root) {
  const Field field = root;
  if (root.isList()) return std::ranges::any_of(root.children(), holdsSecret);
  const std::string_view kind = field["kind"].string();
  if (field["stringData"] || (field["data"] && kind != "ConfigMap")) return true;
  if (kind == "Secret" || (!field["spec"] && !field["data"] && isNearSecretKind(kind))) return true;
  return std::ranges::any_of(field["items"].items(), holdsSecret);
}

std::vector<LineRange> secretLines(std::string_view text) {
  const std::vector<Passage> passages = splitPassages(text, 1);
  std::vector<bool> mentions(passages.size());
  std::transform(passages.begin(), passages.end(), mentions.begin(), mentionsSecret);
  if (std::ranges::find(mentions, true) == mentions.end()) return {};

  // A line of a value that starts with --- cuts a Secret in two, so only whole objects beside it are safe.
  std::vector<LineRange> ranges;
  for (std::size_t index = 0; index < passages.size(); ++index) {
    if (!mentions[index] && isWholeObject(passages[index])) continue;
    const bool isLast = index + 1 == passages.size();
    ranges.push_back({passages[index].firstLine,
                      isLast ? std::numeric_limits<std::uint32_t>::max() : passages[index + 1].firstLine - 1});
  }
  return ranges;
}

std::string withoutQuotedText(std::string_view message) {
  return keepQuoted(message, [](std::string_view quoted) { return isAmong(quoted, secretFields); });
}

void Redactor::redact(Diagnostic& finding, const Object& object) {
  if (object.usesSecret) {
    finding.message = withoutQuotedText(finding.message);
    finding.help = withoutQuotedText(finding.help);
  }
  if (!object.nearSecret) return;
  // The other items of a list are no secret, though their lines lie beside one.
  if (!object.kind.empty() && !object["data"] && !isNearSecretKind(object.kind) && !holdsSecret(*object.root)) return;
  if (ownText_.empty()) gatherText(*object.root, ownText_);

  const bool mayBeMisspelt = finding.rule == RuleId::unknownField || finding.rule == RuleId::notAnObject;
  const auto isField = [&](std::string_view word) {
    return isAmong(word, secretFields) || (mayBeMisspelt && closest(word, secretFields));
  };
  const auto isShown = [&](std::string_view quoted) {
    if (isField(quoted) || isAmong(quoted, requiredKeys)) return true;
    if (isAmong(quoted, {firstWord(object.apiVersion), firstWord(object.kind), object.name, object.ns})) return true;
    if (contains(quoted, "\\") || contains(quoted, "…")) return false;
    // Advice may quote the user's text in another case, or after a prefix.
    const std::string_view end = quoted.ends_with('/') ? quoted : quoted.substr(quoted.rfind('/') + 1);
    return !contains(ownText_, lowercase(end));
  };
  const FieldPath path = knownPart(finding.field.text(), isField);
  for (std::string* text : {&finding.message, &finding.help}) {
    if (contains(finding.field.text(), "[")) replaceAll(*text, finding.field.text(), path.text());
    for (const std::string_view header : {object.apiVersion, object.kind}) replaceAll(*text, header, firstWord(header));
    *text = keepQuoted(*text, isShown);
  }
  finding.field = path;
}

}  // namespace preroll
