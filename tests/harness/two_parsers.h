#pragma once

#include <optional>
#include <string>

#include "manifest/reader/simple_yaml.h"
#include "manifest/reader/yaml_parser.h"
#include "support/format.h"

namespace preroll::testing {

inline std::string spelledOut(const Node& node) {
  std::string text =
      fmt::format("{}:{} <{}> {}:{} {} <{}>\n", node.keyPosition().line, node.keyPosition().column, node.key(),
                  node.position().line, node.position().column, describe(node.type()), node.text());
  for (const Node& child : node.children()) text += spelledOut(child);
  return node.isScalar() ? text : text + "end\n";
}

/// Everything that each YAML parser makes of a document: values, types, positions and remarks.
struct Readings {
  std::string simple;
  std::string libyaml;
};

/// Nothing if the simple parser leaves the text to libyaml. The text is UTF-8, and ends in a line end.
inline std::optional<Readings> readWithBothParsers(std::string_view text) {
  Arena arena;
  TreeBuilder builder(arena);
  const auto result = [&] {
    const Node* root = builder.finishDocument();
    std::string all = root != nullptr ? spelledOut(*root) : "";
    for (const Remark& remark : builder.warnings())
      all += fmt::format("{}:{} {}\n", remark.position.line, remark.position.column, remark.message);
    return all;
  };
  Readings readings;
  try {
    builder.startDocument(0);
    if (!parseSimpleYaml({text}, builder)) return std::nullopt;
    readings.simple = result();
    builder.startDocument(0);
    parseYaml({text}, builder);
    readings.libyaml = result();
  } catch (const Remark& error) {
    if (error.rule == RuleId::inputLimit) return std::nullopt;
    readings.libyaml = error.message;
  }
  return readings;
}

}  // namespace preroll::testing
