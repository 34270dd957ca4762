#include "manifest/reader/encoding.h"

#include <rapidjson/encodedstream.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <string_view>

#include "support/text.h"

namespace preroll {
namespace {

struct Appender {
  using Ch = char;
  std::string& text;
  void Put(char c) { text += c; }
};

/// `unit` is the size of the encoding's code unit.
template <typename Encoding>
void transcode(std::string_view bytes, std::size_t unit, DecodedText& result) {
  struct Units {
    using Ch = typename Encoding::Ch;
    rapidjson::MemoryStream bytes;
    Ch Take() { return Encoding::Take(bytes); }
  };
  Appender out{result.utf8};
  while (bytes.size() >= unit) {
    if (unit == 1 && !isWide(bytes[0])) {
      const std::string_view ascii(bytes.begin(), std::ranges::find_if(bytes, isWide));
      result.utf8 += ascii;
      bytes.remove_prefix(ascii.size());
      continue;
    }
    Units in{{bytes.data(), bytes.size()}};
    unsigned character = 0;
    const bool valid = Encoding::Decode(in, &character);
    if (!valid && !result.firstReplaced) result.firstReplaced = result.utf8.size();
    rapidjson::UTF8<>::Encode(out, valid ? character : 0xFFFD);
    bytes.remove_prefix(valid ? in.bytes.Tell() : unit);
  }
}

}  // namespace

DecodedText decodeText(std::string bytes) {
  if (countBytes(bytes, isWide) == 0) return {.utf8 = std::move(bytes)};
  const std::string_view view = bytes;
  DecodedText result{.markedAsUtf8 = view.starts_with("\xEF\xBB\xBF")};
  result.utf8.reserve(view.size());
  if (view.starts_with("\xFF\xFE")) {
    transcode<rapidjson::UTF16LE<char16_t>>(view.substr(2), 2, result);
  } else if (view.starts_with("\xFE\xFF")) {
    transcode<rapidjson::UTF16BE<char16_t>>(view.substr(2), 2, result);
  } else {
    transcode<rapidjson::UTF8<>>(view.substr(result.markedAsUtf8 ? 3 : 0), 1, result);
  }
  return result;
}

}  // namespace preroll
