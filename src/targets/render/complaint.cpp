#include "targets/render/complaint.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "manifest/reader.h"
#include "support/base64.h"
#include "support/text.h"
#include "system/files.h"
#include "system/paths.h"
#include "targets/discovery/walk.h"
#include "targets/render/source_map.h"

namespace preroll::targets {
namespace {

/// Words of the renderers' own messages, which stay even if some value has them too.
constexpr std::string_view rendererWords =
    "accumulating accumulation alias allowed anchor and apiversion array base bool boolean calling can cannot "
    "character "
    "chart context converting data decode default defined did directory document does end err error evaluate "
    "evaluating "
    "executing execution expected failed false field file find float for found from function get got helm include "
    "index "
    "int integer interface invalid json key kind kustomization kustomize line list literal map mapping metadata "
    "missing "
    "name namespace nil node none not null number object parse patch path pointer property range required resource "
    "resources schema secret source str string stringdata such template templates the this tpl true type unexpected "
    "unknown value values want with wrong yaml";

bool isWordByte(char c) { return isAlphanumeric(c) || isWide(c); }

std::vector<std::string> lowercaseWords(std::string_view text) {
  std::vector<std::string> words;
  for (const auto* at = text.begin(); (at = std::find_if(at, text.end(), isWordByte)) != text.end();) {
    const auto* end = std::find_if_not(at, text.end(), isWordByte);
    words.push_back(lowercase({at, end}));
    at = end;
  }
  return words;
}

std::string_view withoutOuterPunctuation(std::string_view token) {
  while (!token.empty() && !isWordByte(token.front())) token.remove_prefix(1);
  while (!token.empty() && !isWordByte(token.back())) token.remove_suffix(1);
  return token;
}

/// Both programs quote whole objects, patches and literals in their errors, in brackets. They quote single values
/// that fail a schema or that YAML takes for an alias, and some errors end in the value that caused them.
std::string cutAtQuotations(std::string complaint) {
  RE2::GlobalReplace(&complaint, R"(: '(?:[^'\\]|\\.)*' (does|is) not)", R"(: the value \1 not)");
  RE2::GlobalReplace(&complaint, "unknown anchor '.*'", "unknown anchor");
  RE2::Replace(&complaint,
               "(?is)(node contents:|iterate over|cannot parse template|document separator:|cannot decode) .*",
               "\\1 …");
  const std::string words = lowercase(complaint);
  const bool risky = std::ranges::any_of(
      std::initializer_list<std::string_view>{"secret", "literal", "kv pairs", "data", "patch", "map[", "unmarshal"},
      [&](std::string_view word) { return contains(words, word); });
  const std::size_t end = risky ? complaint.find_first_of("[{`") : std::string::npos;
  return end < complaint.size() ? complaint.substr(0, end) + "…" : complaint;
}

/// The text of a target that may end up in a Secret, and the words that are known to be no part of it.
class Confidences {
 public:
  Confidences() { addPublic(rendererWords); }

  void read(const std::string& path) { isFolder(path) ? readChart(path, false, 0) : readInput(path, false); }

  std::string mask(std::string complaint) const {
    for (const std::string& value : values_) maskValue(value, complaint);
    std::string result;
    char quote = '\0';
    for (const std::string_view token : split(complaint, ' ')) {
      const std::string_view core = withoutOuterPunctuation(token);
      const std::size_t start = core.empty() ? 0 : static_cast<std::size_t>(core.data() - token.data());
      const std::size_t opening = token.substr(0, start).find_first_of("\"'`");
      if (quote == '\0' && opening != std::string_view::npos) quote = token[opening];
      // A plain word outside quotes is the renderer's own, unless it is a whole value.
      const bool isProse = quote == '\0' && std::ranges::all_of(core, isLower);
      if (isProse || !isConfidential(core)) {
        result.append(token).append(" ");
      } else if (!result.ends_with("… ")) {
        result.append("… ");
      }
      if (token.find(quote, start + core.size()) != std::string_view::npos) quote = '\0';
    }
    result.pop_back();
    return result;
  }

 private:
  static constexpr std::size_t shortestWord = 3;
  static constexpr std::size_t shortestPart = 6;

  void addPublic(std::string_view text) {
    for (std::string& word : lowercaseWords(text)) public_.insert(std::move(word));
  }

  void addValue(std::string_view value) {
    value = trimmed(value);
    if (value.size() < shortestWord) return;
    values_.emplace(value);
    for (const std::string& word : lowercaseWords(value)) words_.append(word).append(" ");
  }

  /// A line that was not parsed: the value may be all of it, or what follows a key.
  void addLine(std::string_view line) {
    addValue(line);
    const std::size_t separator = line.find_first_of(":=");
    if (separator != std::string_view::npos) addValue(unquoted(trimmed(line.substr(separator + 1))));
  }

  void addScalars(const Node& node) {
    for (const std::string_view line : split(node.text(), '\n')) addValue(line);
    for (const Node& child : node.children()) addScalars(child);
  }

  /// What a chart's author wrote for the user to read, and the names of values.
  void addTemplateWords(const std::string& text) {
    static const RE2 authored(R"re((?:required|fail|include|template|printf)[\s(]+"((?:[^"\\]|\\.)*)"|)re"
                              R"re((\.(?:Values|Release|Chart|Capabilities|Files|Template)[\w.]*))re");
    re2::StringPiece rest(text);
    for (std::string message, name; RE2::FindAndConsume(&rest, authored, &message, &name);) addPublic(message + name);
  }

  void readChart(const std::string& folder, bool inTemplates, int depth) {
    constexpr int deepestFolder = 12;
    for (const FolderEntry& entry : listFolder(folder, "a folder of the chart")) {
      const std::string path = joinPath(folder, entry.name);
      if (isFolder(path)) {
        if (depth < deepestFolder) readChart(path, inTemplates || entry.name == "templates", depth + 1);
      } else if (inTemplates || entry.name == "values.yaml") {
        readInput(path, inTemplates);
      }
    }
  }

  void readInput(const std::string& path, bool isTemplate) {
    addPublic(path);
    const Manifest file = parseDocuments(path, textIfReadable(path));
    const std::string_view text = file.source->text();
    const bool isKustomization = isKustomizationName(baseNameOf(path));
    if (isTemplate) addTemplateWords(std::string(text));
    if (isKustomization && !file.documents.empty()) {
      const Node& root = *file.documents.front();
      for (const Node& member : root.children()) addPublic(member.key());
      for (const Field chart : Field(root)["helmCharts"].items()) {
        if (chart["valuesInline"]) addScalars(*chart["valuesInline"].node());
      }
    }

    // Any value of a values file, an env file or a JSON patch may be bound for a Secret.
    const bool saysWhatIsSecret = isTemplate || isKustomization || file.looksLikeKubernetes();
    if (!saysWhatIsSecret && isDataFileName(baseNameOf(path)) && file.diagnostics.empty()) {
      for (const Node* document : file.documents) addScalars(*document);
      return;
    }
    std::uint32_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
      if (!saysWhatIsSecret || file.source->isSecret(++number)) addLine(line);
    }
  }

  bool isTelling(const std::string& word) const {
    // A short number is more likely that of a line.
    const std::size_t shortest = std::ranges::all_of(word, isDigit) ? shortestWord + 1 : shortestWord;
    return word.size() >= shortest && !public_.contains(word);
  }

  void maskValue(const std::string& value, std::string& complaint) const {
    std::size_t at = complaint.find(value);
    if (at == std::string::npos) return;
    const std::vector<std::string> words = lowercaseWords(value);
    const auto isPublic = [&](const std::string& word) { return public_.contains(word); };
    if (words.empty() ? value.size() < shortestPart : std::ranges::all_of(words, isPublic)) return;
    for (; at != std::string::npos; at = complaint.find(value, at + 1)) {
      const std::size_t end = at + value.size();
      const bool isWhole = (at == 0 || !isWordByte(complaint[at - 1])) && !isWordByte(complaint[end]);
      if (isWhole) complaint.replace(at, value.size(), "…");
    }
  }

  /// An error may show a value cut short, in another case or in base64.
  bool isConfidential(std::string_view token) const {
    std::string padded(token);
    padded.resize((padded.size() + 3) / 4 * 4, '=');
    const std::string forms = std::string(token) + ' ' + decodeBase64(padded).value_or("");
    return std::ranges::any_of(lowercaseWords(forms), [&](const std::string& word) {
      return isTelling(word) && contains(words_, word.size() < shortestPart ? ' ' + word + ' ' : word);
    });
  }

  std::set<std::string> public_;
  std::set<std::string, std::greater<>> values_;  ///< A value comes before any that it starts with.
  std::string words_ = " ";                       ///< The words of the values, each between spaces.
};

}  // namespace

std::string withoutSecrets(std::string complaint, std::span<const std::string> inputs) {
  constexpr std::size_t longest = 600;
  Confidences confidences;
  for (const std::string& input : inputs) confidences.read(input);
  complaint = cutAtQuotations(std::move(complaint));
  const bool isLong = complaint.size() > longest;
  if (isLong) complaint.resize(std::min(complaint.rfind(' ', longest), longest));
  return confidences.mask(std::move(complaint)) + (isLong ? "…" : "");
}

}  // namespace preroll::targets
