#include "manifest/source.h"

#include <algorithm>

#include "support/text.h"

namespace preroll {
namespace {

constexpr std::size_t contextBytes = 100;
/// Finding a column takes a walk along its line, and a minified file may have thousands of findings on one.
constexpr std::uint32_t lastColumnShown = 10'000;

std::size_t offsetOfColumn(std::string_view line, std::uint32_t column) {
  std::size_t offset = 0;
  for (; column > 1 && offset < line.size(); --column) {
    ++offset;
    while (offset < line.size() && isContinuationByte(line[offset])) ++offset;
  }
  return offset;
}

/// The length of the key or scalar that `text` starts with.
std::size_t tokenLength(std::string_view text, bool inFlow) {
  if (text.empty()) return 0;
  if (text[0] == '"' || text[0] == '\'') {
    for (std::size_t i = 1; i < text.size(); ++i) {
      if (text[i] == text[0]) return i + 1;
      if (text[i] == '\\' && text[0] == '"') ++i;
    }
    return text.size();
  }
  std::size_t end = std::min({text.find(": "), text.find(" #"), text.size() - (text.ends_with(':') ? 1 : 0)});
  if (inFlow) end = std::min(end, text.find_first_of(",]}"));
  while (end > 1 && text[end - 1] == ' ') --end;
  return std::max(end, offsetOfColumn(text, 2));
}

Excerpt excerptOf(std::string_view line, std::uint32_t column) {
  const std::size_t start = offsetOfColumn(line, column);
  const std::size_t first = characterStart(line, start - std::min(start, contextBytes));
  const std::size_t last = characterStart(line, start + 2 * contextBytes);
  const std::string_view before = line.substr(first, start - first);
  const std::string_view rest = line.substr(start, last - start);
  const std::size_t length = tokenLength(rest, before.find_first_of("[{\"") != std::string_view::npos);
  return {.before = (first > 0 ? "…" : "") + std::string(before),
          .marked = std::string(rest.substr(0, length)),
          .after = std::string(rest.substr(length)) + (last < line.size() ? "…" : "")};
}

bool isComment(std::string_view line) {
  line = trimmed(line);
  return line.starts_with('#') || line.starts_with("{{/*") || line.starts_with("{{- /*");
}

/// Adds the ids after `# preroll: ignore`, or after the same in a template's comment. A reason may
/// follow the last one.
void addIgnoredRules(std::string_view line, std::vector<std::string>& ids) {
  constexpr std::string_view mark = "preroll:";
  constexpr std::string_view verb = "ignore";
  constexpr std::size_t longestLine = 4096;
  const std::size_t at = line.size() <= longestLine ? line.rfind(mark) : std::string_view::npos;
  if (at == std::string_view::npos) return;
  const std::string_view before = trimmed(line.substr(0, at));
  const std::string_view rest = trimmed(line.substr(at + mark.size()));
  if (!(before.ends_with('#') || before.ends_with("/*")) || !rest.starts_with(verb)) return;
  for (const std::string_view item : split(rest.substr(verb.size()), ',')) {
    const std::string_view words = trimmed(item);
    const std::string_view id = words.substr(0, words.find_first_of(" \t:*#"));
    ids.emplace_back(id);
    if (id.size() < words.size()) break;
  }
}

}  // namespace

std::optional<std::string_view> Source::lineAt(Position position) const {
  std::call_once(indexed_, [this] {
    lineStarts_.push_back(0);
    for (std::size_t end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
      lineStarts_.push_back(static_cast<std::uint32_t>(end + 1));
    }
  });
  if (position.line < firstLine || position.column > lastColumnShown) return std::nullopt;
  const std::size_t index = position.line - firstLine;
  if (index >= lineStarts_.size()) return std::nullopt;
  const std::size_t start = lineStarts_[index];
  const std::size_t end = index + 1 < lineStarts_.size() ? lineStarts_[index + 1] - 1 : text_.size();
  std::string_view line = text().substr(start, end - start);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

Location Source::locate(Position position) const {
  Location location{.file = name_, .position = position};
  const std::optional<std::string_view> line = lineAt(position);
  if (line && !isSecret(position.line)) location.excerpt = excerptOf(*line, position.column);
  if (!line) return location;
  addIgnoredRules(*line, location.ignored);
  for (Position above{position.line - 1}; lineAt(above) && isComment(*lineAt(above)); --above.line)
    addIgnoredRules(*lineAt(above), location.ignored);
  return location;
}

bool Source::isSecret(std::uint32_t line) const {
  std::call_once(classified_, [this] { secretLines_ = secretLines(text_); });
  const std::uint32_t inText = line - firstLine + 1;
  const auto range = std::ranges::lower_bound(secretLines_, inText, {}, &LineRange::last);
  return range != secretLines_.end() && range->first <= inText;
}

bool Source::isPlainAt(Position position) const {
  // Only JSON has lines that are too long to search, and it quotes every string.
  const std::optional<std::string_view> line = lineAt(position);
  return line && line->substr(offsetOfColumn(*line, position.column)).find_first_of("\"'|>!") != 0;
}

}  // namespace preroll
