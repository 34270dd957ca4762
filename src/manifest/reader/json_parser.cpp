#include "manifest/reader/json_parser.h"

#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>

#include "manifest/scalar.h"
#include "support/text.h"

namespace preroll {
namespace {

/// RapidJSON does not say where a token starts, so this follows it through the text.
class Handler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler> {
 public:
  Handler(std::string_view text, Position position, TreeBuilder& builder)
      : rest_(text), position_(position), builder_(builder) {}

  bool Null() { return literal("null"); }
  bool Bool(bool value) { return literal(value ? "true" : "false"); }
  bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) { return literal({text, size}); }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    const Position start = toToken();
    std::size_t end = 1;
    while (rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
    const std::string_view written = rest_.substr(1, end - 1);
    pass(end + 1);
    // Every escape is longer than what it stands for.
    builder_.addScalar(Type::string, written.size() == size ? written : builder_.keep({text, size}), start);
    return true;
  }
  bool StartObject() { return open(Type::map); }
  bool StartArray() { return open(Type::list); }
  bool EndObject(rapidjson::SizeType /*members*/) { return close(); }
  bool EndArray(rapidjson::SizeType /*items*/) { return close(); }

  std::string_view rest() const { return rest_; }
  Position position() const { return position_; }

 private:
  void pass(std::size_t bytes) {
    position_ = advance(position_, rest_.substr(0, bytes));
    rest_.remove_prefix(std::min(bytes, rest_.size()));
  }
  Position toToken() {
    const auto startsToken = [](char c) { return static_cast<unsigned char>(c) > ' ' && c != ',' && c != ':'; };
    pass(static_cast<std::size_t>(std::ranges::find_if(rest_, startsToken) - rest_.begin()));
    return position_;
  }
  bool literal(std::string_view text) {
    const Position start = toToken();
    builder_.addScalar(scalar::typeOf(text), rest_.substr(0, text.size()), start);
    pass(text.size());
    return true;
  }
  bool open(Type type) {
    builder_.open(type, toToken());
    pass(1);
    return true;
  }
  bool close() {
    builder_.close();
    toToken();
    pass(1);
    return true;
  }

  std::string_view rest_;
  Position position_;
  TreeBuilder& builder_;
};

}  // namespace

std::optional<Remark> parseJson(std::string_view& text, Position& position, TreeBuilder& builder) {
  constexpr unsigned flags =
      rapidjson::kParseIterativeFlag | rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNumbersAsStringsFlag;
  rapidjson::MemoryStream stream(text.data(), text.size());
  Handler handler(text, position, builder);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, handler);
  if (result.IsError()) {
    std::string reason = lowercase(rapidjson::GetParseError_En(result.Code()));
    if (reason.ends_with('.')) reason.pop_back();
    return Remark{RuleId::syntaxError, advance(position, text.substr(0, result.Offset())),
                  "this is not JSON: " + reason, "JSON has no comments, and nothing but white space between objects"};
  }
  text = handler.rest();
  position = handler.position();
  return std::nullopt;
}

}  // namespace preroll
