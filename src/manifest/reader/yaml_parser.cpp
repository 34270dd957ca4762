#include "manifest/reader/yaml_parser.h"

#include <yaml.h>

#include <algorithm>
#include <map>
#include <new>
#include <optional>

#include "manifest/reader/syntax_advice.h"
#include "manifest/scalar.h"
#include "support/base64.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"

namespace preroll {
namespace {

std::string_view view(const yaml_char_t* text) { return text != nullptr ? reinterpret_cast<const char*>(text) : ""; }

class YamlParser {
 public:
  YamlParser(const Passage& passage, TreeBuilder& builder) : passage_(passage), builder_(builder) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(passage.text.data()),
                                 passage.text.size());
  }
  ~YamlParser() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }
  YamlParser(const YamlParser&) = delete;
  YamlParser& operator=(const YamlParser&) = delete;

  void parse() {
    do {
      if (!next()) throw syntaxError();
      handleEvent();
    } while (event_.type != YAML_DOCUMENT_END_EVENT && event_.type != YAML_STREAM_END_EVENT);
    if (event_.type == YAML_DOCUMENT_END_EVENT) warnOfRest();
  }

 private:
  /// An anchor has no node while its own value is being read.
  using Anchors = std::map<std::string, std::optional<Node>, std::less<>>;

  bool next() {
    yaml_event_delete(&event_);
    return yaml_parser_parse(&parser_, &event_) != 0;
  }

  Position at(const yaml_mark_t& mark) const {
    return {passage_.firstLine + static_cast<std::uint32_t>(mark.line), static_cast<std::uint32_t>(mark.column) + 1};
  }

  void handleEvent() {
    switch (event_.type) {
      case YAML_SCALAR_EVENT:
        addScalar();
        break;
      case YAML_MAPPING_START_EVENT:
        open(Type::map, event_.data.mapping_start.anchor);
        break;
      case YAML_SEQUENCE_START_EVENT:
        open(Type::list, event_.data.sequence_start.anchor);
        break;
      case YAML_MAPPING_END_EVENT:
      case YAML_SEQUENCE_END_EVENT:
        close();
        break;
      case YAML_ALIAS_EVENT:
        addAlias();
        break;
      default:
        break;
    }
  }

  void open(Type type, const yaml_char_t* anchor) {
    builder_.open(type, at(event_.start_mark));
    ++depth_;
    if (anchor == nullptr) return;
    openAnchors_.emplace_back(depth_, anchors_.insert_or_assign(std::string(view(anchor)), std::nullopt).first);
  }

  void close() {
    const Node node = builder_.close();
    if (!openAnchors_.empty() && openAnchors_.back().first == depth_) {
      std::optional<Node>& anchored = openAnchors_.back().second->second;
      if (!anchored) anchored = node;
      openAnchors_.pop_back();
    }
    --depth_;
  }

  void addAlias() {
    const Position position = at(event_.start_mark);
    const auto anchor = anchors_.find(view(event_.data.alias.anchor));
    if (anchor == anchors_.end()) {
      throw Remark{RuleId::syntaxError, position, "this alias has no anchor before it in its document",
                   "define the anchor above, after the last ---; if this is text, quote it"};
    }
    if (!anchor->second) {
      throw Remark{RuleId::syntaxError, position, "this alias is inside its own anchor, so it would expand without end",
                   "refer to another anchor"};
    }
    builder_.addAlias(*anchor->second, position);
  }

  void addScalar() {
    const Node node = addScalarByStyle();
    const yaml_char_t* anchor = event_.data.scalar.anchor;
    if (anchor != nullptr) anchors_.insert_or_assign(std::string(view(anchor)), node);
  }

  Node addScalarByStyle() {
    const auto& data = event_.data.scalar;
    const Position position = at(event_.start_mark);
    const std::string_view text = builder_.keep({reinterpret_cast<const char*>(data.value), data.length});
    if (view(data.tag) == "tag:yaml.org,2002:binary") {
      const auto bytes = decodeBase64(text);
      if (!bytes) throw Remark{RuleId::syntaxError, position, "a !!binary value must be base64", "remove the tag"};
      return builder_.addScalar(Type::string, builder_.keep(*bytes), position);
    }
    // Some tools write a merge key with its tag.
    if (text == "<<" && isAmong(view(data.tag), {"tag:yaml.org,2002:merge", "!"}))
      return builder_.addPlain(text, position);
    if (data.tag != nullptr) return builder_.addScalar(taggedType(view(data.tag), text, position), text, position);
    if (data.style == YAML_PLAIN_SCALAR_STYLE) return builder_.addPlain(text, position);
    return builder_.addScalar(Type::string, text, position);
  }

  /// Tags other than YAML's own for scalars leave a string.
  static Type taggedType(std::string_view tag, std::string_view text, Position position) {
    const Type type = scalar::typeOf(text);
    bool fits = false;
    if (tag == YAML_INT_TAG) {
      fits = type == Type::integer && !scalar::number(text)->spelledAsFloat;
    } else if (tag == YAML_FLOAT_TAG) {
      fits = type == Type::integer || type == Type::fraction;
    } else if (tag == YAML_BOOL_TAG) {
      fits = type == Type::boolean;
    } else if (tag == YAML_NULL_TAG) {
      fits = type == Type::null;
    } else {
      return Type::string;
    }
    if (fits) return type;
    throw Remark{RuleId::syntaxError, position,
                 fmt::format("this value does not fit its tag !!{}", tag.substr(tag.rfind(':') + 1)),
                 "remove the tag, or correct the value"};
  }

  void warnOfRest() {
    const bool hadEndMarker = event_.data.document_end.implicit == 0;
    const bool parsed = next();
    if (parsed && event_.type == YAML_STREAM_END_EVENT) return;
    builder_.warnings().push_back(
        {RuleId::ignoredText, parsed ? at(event_.start_mark) : problemPosition(),
         hadEndMarker ? "kubectl ignores everything from ... to the next ---"
                      : "the document ends before this, so kubectl ignores everything from here to the next ---",
         hadEndMarker ? "replace ... with ---" : "indent it like the first key, or start a new document with ---"});
  }

  Position problemPosition() const {
    if (parser_.error != YAML_READER_ERROR) return at(parser_.problem_mark);
    return advance({passage_.firstLine, 1}, passage_.text.substr(0, parser_.problem_offset));
  }

  Remark syntaxError() const {
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    return adviseOnSyntax(passage_, {.problem = parser_.problem != nullptr ? parser_.problem : "",
                                     .position = problemPosition(),
                                     .context = parser_.context != nullptr ? parser_.context : "",
                                     .contextPosition = at(parser_.context_mark)});
  }

  const Passage& passage_;
  TreeBuilder& builder_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  Anchors anchors_;
  std::vector<std::pair<std::size_t, Anchors::iterator>> openAnchors_;  ///< With the depth at which each closes.
  std::size_t depth_ = 0;
};

/// libyaml compares each %TAG directive with all before it, and gives no event until it has read them all.
void checkDirectives(const Passage& passage) {
  std::size_t count = 0;
  for (std::size_t at = passage.text.find("%TAG"); at != std::string_view::npos;
       at = passage.text.find("%TAG", at + 1)) {
    // Lines may also end in a control character or a wide one.
    const bool startsLine = at == 0 || passage.text[at - 1] < ' ' || isContinuationByte(passage.text[at - 1]);
    if (!startsLine || ++count <= limits::tagDirectives) continue;
    throw Remark{RuleId::inputLimit,
                 {passage.firstLine, 1},
                 fmt::format("this document has more %TAG directives than the limit of {}", limits::tagDirectives),
                 "remove them: kubectl takes none"};
  }
}

}  // namespace

void parseYaml(const Passage& passage, TreeBuilder& builder) {
  checkDirectives(passage);
  YamlParser(passage, builder).parse();
}

}  // namespace preroll
