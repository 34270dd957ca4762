#include "manifest/reader/simple_yaml.h"

#include <array>
#include <cstring>
#include <string>

#include "support/text.h"

namespace preroll {
namespace {

/// YAML looks no further than 1,024 characters for a key's colon.
constexpr std::ptrdiff_t longestKey = 1000;

using ByteSet = std::array<bool, 256>;

constexpr ByteSet setOf(std::string_view bytes) {
  ByteSet set{};
  for (const char c : bytes) set[static_cast<unsigned char>(c)] = true;
  return set;
}

constexpr ByteSet cannotStartPlain = setOf("?:,[]{}#&*!|>%@`\t\r\n");
constexpr ByteSet mayEndPlain = setOf(": \t\r\n");
constexpr ByteSet mayEndPlainInFlow = setOf(": \t\r\n,[]{}?");

bool isIn(const ByteSet& set, char c) { return set[static_cast<unsigned char>(c)]; }
bool isBreak(char c) { return c == '\n' || c == '\r'; }
bool isBlank(char c) { return c == ' ' || isBreak(c); }

constexpr auto isUnusual = [](char c) { return static_cast<unsigned char>(c - ' ') > '~' - ' ' && c != '\n'; };

/// Whether the text has a character that YAML forbids, or a line end other than LF and CRLF.
bool hasSpecialCharacter(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!isUnusual(text[i]) || isContinuationByte(text[i])) continue;
    const std::string_view rest = text.substr(i);
    const bool isControl = !isWide(rest[0]) || (rest[0] == '\xC2' && rest < "\xC2\xA0");
    if (isControl && rest[0] != '\t' && !rest.starts_with("\r\n")) return true;
    if (rest[0] != '\xE2' && rest[0] != '\xEF') continue;
    for (const std::string_view special : {"\u2028", "\u2029", "\uFEFF", "\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
      if (rest.starts_with(special)) return true;
    }
  }
  return false;
}

/// Every function that gives a bool gives false for text that is not simple. A loop along a line needs no bounds
/// check, as the last line has an end too.
class SimpleParser {
 public:
  SimpleParser(const Passage& passage, bool ascii, TreeBuilder& builder)
      : at_(passage.text.data()),
        end_(at_ + passage.text.size()),
        lineStart_(at_),
        line_(passage.firstLine),
        ascii_(ascii),
        builder_(builder) {}

  bool document() {
    toContent();
    if (at_ == end_) return true;
    Scalar key;
    return scalar(key, mayEndPlain) && blockMap(key, indent_) && at_ == end_;
  }

 private:
  struct Scalar {
    std::string_view text;
    const char* start = nullptr;
    Position position;
    bool plain = true;
  };

  Position here() {
    if (ascii_) return {line_, static_cast<std::uint32_t>(at_ - lineStart_) + 1};
    if (counted_.line != line_) {
      counted_ = {line_, 1};
      countedTo_ = lineStart_;
    }
    counted_ = advance(counted_, {countedTo_, at_});
    countedTo_ = at_;
    return counted_;
  }

  void skipSpaces() {
    const char* at = at_;
    while (*at == ' ') ++at;
    at_ = at;
  }

  void toNextLine() {
    if (*at_ != '\n') at_ = static_cast<const char*>(std::memchr(at_, '\n', static_cast<std::size_t>(end_ - at_)));
    lineStart_ = ++at_;
    ++line_;
  }

  /// Skips spaces, and tells whether only a comment is left on this line.
  bool endsLine() {
    skipSpaces();
    return isBreak(*at_) || (*at_ == '#' && (at_ == lineStart_ || at_[-1] == ' '));
  }

  /// Goes past spaces, comments and line ends, and sets the indentation: -1 at the end of the text.
  void toContent() {
    while (at_ != end_ && endsLine()) toNextLine();
    indent_ = at_ == end_ ? -1 : at_ - lineStart_;
  }

  bool finishLine() {
    if (!endsLine()) return false;
    toContent();
    return true;
  }

  bool atDash() const { return *at_ == '-' && isBlank(at_[1]); }
  bool atColonOf(const Scalar& key) const { return *at_ == ':' && isBlank(at_[1]) && at_ - key.start < longestKey; }

  void add(const Scalar& value) {
    if (value.plain) {
      builder_.addPlain(value.text, value.position);
    } else {
      builder_.addScalar(Type::string, value.text, value.position);
    }
  }

  /// Starts just past the first key.
  bool blockMap(Scalar& key, std::ptrdiff_t column) {
    builder_.open(Type::map, key.position);
    for (;;) {
      if (!atColonOf(key)) return false;
      add(key);
      if (!blockValue(column, Type::map)) return false;
      if (indent_ != column) break;
      if (!scalar(key, mayEndPlain)) return false;
    }
    builder_.close();
    return indent_ < column;
  }

  bool blockList(std::ptrdiff_t column) {
    builder_.open(Type::list, here());
    do {
      if (!blockValue(column, Type::list)) return false;
    } while (indent_ == column && atDash());
    builder_.close();
    return indent_ <= column;
  }

  /// Goes from the colon or dash of a collection at `column`, through its value, to the next content.
  bool blockValue(std::ptrdiff_t column, Type parent) {
    ++at_;
    const Position empty = here();
    bool mayNest = parent == Type::list;
    if (finishLine()) {
      if (indent_ == column && parent == Type::map && atDash()) return blockList(column);
      if (indent_ <= column) {
        builder_.addScalar(Type::null, {}, empty);
        return true;
      }
      mayNest = true;
    }
    const std::ptrdiff_t ownColumn = at_ - lineStart_;
    if (atDash()) return mayNest && blockList(ownColumn);
    if (*at_ == '|' || *at_ == '>') return blockScalar(column);
    if (*at_ == '[' || *at_ == '{') return flowValue() && finishLine();
    Scalar value;
    if (!scalar(value, mayEndPlain)) return false;
    if (*at_ == ':') return mayNest && blockMap(value, ownColumn);
    add(value);
    return finishLine();
  }

  bool flowValue() {
    if (*at_ != '[' && *at_ != '{') {
      Scalar value;
      if (!scalar(value, mayEndPlainInFlow)) return false;
      add(value);
      return true;
    }
    const bool isMap = *at_ == '{';
    const char closer = isMap ? '}' : ']';
    builder_.open(isMap ? Type::map : Type::list, here());
    ++at_;
    while (toFlowToken() && *at_ != closer) {
      if ((isMap && !flowKey()) || !flowValue() || !toFlowToken()) return false;
      if (*at_ != ',') break;
      ++at_;
    }
    if (at_ == end_ || *at_ != closer) return false;
    ++at_;
    builder_.close();
    return true;
  }

  bool flowKey() {
    Scalar key;
    if (!scalar(key, mayEndPlainInFlow) || !atColonOf(key)) return false;
    add(key);
    ++at_;
    return toFlowToken();
  }

  bool toFlowToken() {
    toContent();
    return at_ != end_;
  }

  /// Reads a quoted or plain scalar within one line.
  bool scalar(Scalar& result, const ByteSet& mayEnd) {
    result.start = at_;
    result.position = here();
    result.plain = *at_ != '"' && *at_ != '\'';
    if (!result.plain) return quoted(result.text);
    const bool mayBeMarker = (*at_ == '-' || *at_ == '.') && at_ == lineStart_;
    if (isIn(cannotStartPlain, *at_) || atDash() || mayBeMarker) return false;
    const char* at = at_;
    for (;;) {
      while (!isIn(mayEnd, *at)) ++at;
      const char* next = at + 1;
      if (*at == ' ') {
        while (*next == ' ') ++next;
        if (*next == '#' || isIn(mayEnd, *next)) break;
      } else if (*at != ':' || (*next != ':' && isIn(mayEnd, *next))) {
        break;
      }
      at = next;
    }
    result.text = {at_, at};
    at_ = at;
    return true;
  }

  bool quoted(std::string_view& text) {
    const char mark = *at_;
    const char escape = mark == '"' ? '\\' : mark;
    const char* start = ++at_;
    scratch_.clear();
    for (;; start = at_ += 2) {
      while (*at_ != mark && *at_ != escape && !isBreak(*at_)) ++at_;
      if (isBreak(*at_)) return false;
      if (*at_ == mark && (mark == '"' || at_[1] != mark)) break;
      const char meant = at_[1] == 'n' ? '\n' : at_[1] == 't' ? '\t' : at_[1];
      if (meant == at_[1] && meant != mark && meant != escape) return false;
      scratch_.append(start, at_) += meant;
    }
    text = scratch_.empty() ? std::string_view(start, at_) : builder_.keep(scratch_.append(start, at_));
    ++at_;
    return true;
  }

  bool blockScalar(std::ptrdiff_t parentColumn) {
    const Position position = here();
    const bool folded = *at_++ == '>';
    const bool strip = *at_ == '-';
    if (strip) ++at_;
    if (!endsLine()) return false;
    toNextLine();
    if (at_ == end_) return false;
    skipSpaces();
    const std::ptrdiff_t column = at_ - lineStart_;
    if (column <= parentColumn || isBreak(*at_) || *at_ == '\t') return false;

    scratch_.clear();
    bool joinable = false;
    for (std::size_t breaks = 0; at_ != end_; ++breaks, toNextLine()) {
      while (*at_ == ' ' && at_ - lineStart_ < column) ++at_;
      if (isBreak(*at_)) continue;
      if (at_ - lineStart_ < column) break;
      const bool flows = folded && *at_ != ' ' && *at_ != '\t';
      if (flows && joinable && breaks == 1) {
        scratch_ += ' ';
      } else {
        scratch_.append(flows && joinable ? breaks - 1 : breaks, '\n');
      }
      const char* start = at_;
      at_ = static_cast<const char*>(std::memchr(at_, '\n', static_cast<std::size_t>(end_ - at_)));
      scratch_.append(start, at_[-1] == '\r' ? at_ - 1 : at_);
      joinable = flows;
      breaks = 0;
    }
    if (!strip) scratch_ += '\n';
    builder_.addScalar(Type::string, builder_.keep(scratch_), position);
    toContent();
    return true;
  }

  const char* at_;
  const char* const end_;
  const char* lineStart_;
  std::uint32_t line_;
  std::ptrdiff_t indent_ = 0;
  const bool ascii_;  ///< Otherwise columns are counted in characters, from the last place asked for.
  Position counted_;
  const char* countedTo_ = nullptr;
  std::string scratch_;
  TreeBuilder& builder_;
};

}  // namespace

bool parseSimpleYaml(const Passage& passage, TreeBuilder& builder) {
  const bool ascii = countBytes(passage.text, isUnusual) == 0;
  if (!ascii && hasSpecialCharacter(passage.text)) return false;
  try {
    return SimpleParser(passage, ascii, builder).document();
  } catch (const Remark& remark) {
    if (remark.rule == RuleId::inputLimit) throw;
    return false;
  }
}

}  // namespace preroll
