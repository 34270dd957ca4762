#include "report/escape.h"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>
#include <re2/re2.h>

#include "support/format.h"
#include "support/text.h"

namespace preroll::report {
namespace {

struct Character {
  std::string_view bytes;
  unsigned code = 0;
  bool valid = false;  ///< If not, it is a single byte.
};

Character takeCharacter(std::string_view& text) {
  rapidjson::MemoryStream stream(text.data(), text.size());
  Character character;
  character.valid = rapidjson::UTF8<>::Decode(stream, &character.code);
  character.bytes = text.substr(0, character.valid ? stream.Tell() : 1);
  text.remove_prefix(character.bytes.size());
  return character;
}

/// Controls, line separators, the marks that reorder text, and the two code points that XML forbids.
bool isUnsafe(unsigned code) {
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const Character character = takeCharacter(text);
    if (character.valid && !isUnsafe(character.code)) {
      // GitHub's runner obeys this older form of workflow command anywhere in a line of a log.
      if (character.code == '[' && result.ends_with("##")) result += '\\';
      result += character.bytes;
    } else if (const std::size_t at = std::string_view("\n\r\t").find(character.bytes); at != std::string_view::npos) {
      result += {'\\', "nrt"[at]};
    } else if (character.bytes.size() == 1) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(character.bytes.front()));
    } else {
      result += fmt::format("\\u{:04x}", character.code);
    }
  }
  return result;
}

std::string validUtf8(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const Character character = takeCharacter(text);
    result += character.valid ? character.bytes : "\uFFFD";
  }
  return result;
}

std::string xmlText(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    if (c == '&') {
      result += "&amp;";
    } else if (c == '<' || c == '>') {
      result += c == '<' ? "&lt;" : "&gt;";
    } else if (c == '"') {
      result += "&quot;";
    } else {
      result += c;
    }
  }
  return result;
}

std::string htmlText(std::string_view text) {
  // A word joiner keeps mentions, references to issues, addresses and emoji from being taken for such.
  static const RE2 joint(R"((@|#|:/|www|\bGH-|[!%~$]\b|&amp;\b|:(?:[a-z_+-][\w+-]*|100|1234)\b:))");
  std::string html = xmlText(text);
  std::string result;
  re2::StringPiece rest(html);
  for (re2::StringPiece found; joint.Match(rest, 0, rest.size(), RE2::UNANCHORED, &found, 1);) {
    const std::size_t end =
        static_cast<std::size_t>(found.data() - rest.data()) + (found.starts_with(":") ? 1 : found.size());
    result.append(rest.data(), end).append("&#8288;");
    rest.remove_prefix(end);
  }
  return result.append(rest.data(), rest.size());
}

std::string markdownText(std::string_view text) { return withBackslashes(htmlText(text), "\\`*_[]|~$"); }

}  // namespace preroll::report
