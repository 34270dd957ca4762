#include "targets/render/helm/chart_template.h"

#include <algorithm>

#include "support/text.h"
#include "targets/render/source_map.h"

namespace preroll::targets {
namespace {

using Wanted = std::optional<std::string_view>;

bool hasAction(std::string_view text) { return text.find("{{") != std::string_view::npos; }

std::string_view literal(std::string_view value) { return hasAction(value) ? std::string_view() : unquoted(value); }

std::string_view valuesPathIn(std::string_view text) {
  constexpr std::string_view marker = ".Values.";
  const std::size_t start = text.find(marker);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + marker.size());
  return text.substr(0, text.find_first_of(" )}|"));
}

}  // namespace

ChartTemplate::ChartTemplate(std::string file, std::string text)
    : source_(std::move(file), std::move(text)), allLines_(split(source_.text(), '\n')) {
  struct Level {
    std::size_t indent;
    std::string path;
    std::string_view name;
  };
  std::vector<Level> open;
  std::string_view kind;
  for (std::size_t index = 0; index < allLines_.size(); ++index) {
    const std::string_view written = allLines_[index];
    if (written.starts_with("---")) kind = {};
    const std::size_t indent = std::min(written.find_first_not_of(" -"), written.size());
    const std::string_view rest = trimmed(written.substr(indent));
    const std::size_t colon = rest.ends_with(':') ? rest.size() - 1 : rest.find(": ");
    if (colon == std::string_view::npos || rest.find_first_of("{#") == 0) continue;

    Line line{index, written, rest.substr(0, colon), trimmed(rest.substr(colon + 1))};
    const bool startsItem = written.find('-') < indent;
    while (!open.empty() && open.back().indent > indent) open.pop_back();
    if (!open.empty() && !startsItem) line.name = open.back().name;
    if (!open.empty() && open.back().indent == indent) open.pop_back();
    if (line.key == "name" && startsItem) line.name = literal(line.value);
    if (line.key == "kind" && indent == 0) kind = literal(line.value);
    line.kind = kind;
    line.path = (open.empty() ? "" : open.back().path) + '\n' + std::string(line.key);
    open.push_back({indent, line.path, line.name});
    keyLines_.push_back(std::move(line));
  }
  for (const Line& line : keyLines_) addToIndex(line);
}

void ChartTemplate::addToIndex(const Line& line) {
  for (const Wanted name : {Wanted(line.name), Wanted()}) {
    for (const Wanted value : {Wanted(literal(line.value)), Wanted()}) {
      Matches& matches = matches_[{line.path, line.kind, name, value}];
      matches.all.add({1, &line});
      if (hasAction(line.value)) matches.withAction.add({1, &line});
    }
  }
}

/// A line with the same name is likelier than one whose name is open, and then one with the same value.
const ChartTemplate::Line* ChartTemplate::find(const Line& rendered) const {
  for (const Wanted name : {Wanted(rendered.name), rendered.name.empty() ? Wanted() : Wanted("")}) {
    for (const Wanted value : {Wanted(rendered.value), Wanted()}) {
      Matches sum;
      for (const std::string_view kind : {rendered.kind, std::string_view()}) {
        const auto found = matches_.find({rendered.path, kind, name, value});
        if (found == matches_.end()) continue;
        sum.all.add(found->second.all);
        sum.withAction.add(found->second.withAction);
      }
      const Tally& likeliest = sum.withAction.count > 0 ? sum.withAction : sum.all;
      if (likeliest.count > 0) return likeliest.count == 1 ? likeliest.line : nullptr;
    }
  }
  return nullptr;
}

std::string_view ChartTemplate::valuesPathOf(const Line& line) const {
  if (!line.value.empty()) return valuesPathIn(line.value);
  // A block is filled by the next line, often within a `with` on the line before.
  const std::string_view next = line.index + 1 < allLines_.size() ? trimmed(allLines_[line.index + 1]) : "";
  if (!next.starts_with("{{")) return {};
  const std::string_view path = valuesPathIn(next);
  return path.empty() && line.index > 0 ? valuesPathIn(allLines_[line.index - 1]) : path;
}

Location ChartTemplate::locate(const Line& line, Aim aim) const {
  const std::string_view token = aim == Aim::key || line.value.empty() ? line.key : line.value;
  return source_.locate(positionIn(line.text, line.index, static_cast<std::size_t>(token.data() - line.text.data())));
}

}  // namespace preroll::targets
