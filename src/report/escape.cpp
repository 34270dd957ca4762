#include "report/escape.h"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include "support/format.h"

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

std::string markdownText(std::string_view text) {
  std::string result;
  for (const char c : xmlText(text)) {
    if (std::string_view("\\`*_[]|~$").find(c) != std::string_view::npos) result += '\\';
    // A word joiner keeps mentions, issue numbers and addresses from becoming links.
    if ((c == '/' && result.ends_with(':')) || (c == '.' && result.ends_with("www"))) result += "&#8288;";
    result += c;
    if (c == '@' || c == '#') result += "&#8288;";
  }
  return result;
}

}  // namespace preroll::report
