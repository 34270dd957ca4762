#include "targets/render/helm/source_map.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <ranges>
#include <set>

#include "support/format.h"
#include "support/text.h"
#include "system/paths.h"
#include "targets/render/helm/chart_template.h"
#include "targets/render/helm/stand_ins.h"
#include "targets/render/source_map.h"

namespace preroll::targets {
namespace {

constexpr std::string_view sourceHeading = "# Source: ";

/// The name of each template, by the line at which its output starts.
std::map<std::uint32_t, std::string_view> headingsIn(std::string_view output) {
  std::map<std::uint32_t, std::string_view> names;
  std::uint32_t number = 0;
  std::string_view above;
  for (const std::string_view line : split(output, '\n')) {
    ++number;
    if (line.starts_with(sourceHeading) && above == "---") names[number] = trimmed(line.substr(sourceHeading.size()));
    above = line;
  }
  return names;
}

bool isInCrdsFolder(std::string_view name) {
  const std::vector<std::string_view> steps = split(name, '/');
  std::size_t at = 1;
  while (at + 2 < steps.size() && steps[at] == "charts") at += 2;
  // Older versions of Helm leave out the chart's name here.
  return at < steps.size() && (steps[at] == "crds" || (steps[0] == "crds" && steps[at] != "templates"));
}

/// The line of a template that gave the first text that is no YAML, or the nearest key above it; 0 if it is not found.
std::uint32_t lineOfFault(const std::string& name, const ChartTemplate& source, std::string_view output) {
  const std::size_t start = output.find(fmt::format("{}{}\n", sourceHeading, name));
  if (start == std::string_view::npos) return 0;
  const std::string text(output.substr(start, output.find(fmt::format("\n{}", sourceHeading), start) - start));
  const Manifest parsed = parseDocuments(name, text);
  if (!parsed.broken) return 0;
  const ChartTemplate rendered(name, text);
  for (const ChartTemplate::Line& line : rendered.keyLines() | std::views::reverse) {
    const ChartTemplate::Line* found =
        line.index < parsed.diagnostics.back().location.position.line ? source.find(line) : nullptr;
    if (found != nullptr) return static_cast<std::uint32_t>(found->index + 1);
  }
  return 0;
}

/// The line that a template would have for the last of these steps.
ChartTemplate::Line lineFor(const Object& object, std::span<const Node* const> steps) {
  ChartTemplate::Line line{.value = steps.back()->text(), .kind = object.kind};
  for (const Node* step : steps) {
    if (step->key().empty()) {
      line.name = Field(*step)["name"].string();
    } else {
      line.path.append("\n").append(step->key());
    }
  }
  return line;
}

const Node* memberAt(const Node& node, Position key) {
  if (key.line != 0 && node.keyPosition() == key) return &node;
  for (const Node& child : node.children()) {
    if (const Node* found = memberAt(child, key)) return found;
  }
  return nullptr;
}

class HelmSourceMap : public SourceMap {
 public:
  HelmSourceMap(const Source& rendered, Tree tree, TargetSpec spec, const ChartFolders& folders)
      : tree_(std::move(tree)), spec_(std::move(spec)) {
    for (const auto& [line, name] : headingsIn(rendered.text())) fileFromLine_[line] = folders.fileOf(name);
  }

  Location trace(const Object& object, const Field& field, Aim aim) const override {
    const std::string file = fileAt(object.root->position());
    const std::scoped_lock lock(mutex_);
    auto known = templates_.find(file);
    if (known == templates_.end()) known = templates_.try_emplace(file, file, tree_.textOf(file)).first;
    const ChartTemplate& source = known->second;

    const std::vector<const Node*> steps = stepsTo(object, field);
    if (field.node() == nullptr) aim = Aim::key;
    for (std::size_t depth = steps.size(); depth > 0; --depth) {
      const ChartTemplate::Line* line = source.find(lineFor(object, std::span(steps).first(depth)));
      if (line == nullptr || steps[depth - 1]->key().empty()) continue;
      // A key that the template spells out is the template's doing, whatever gives its value.
      if (depth < steps.size() || aim == Aim::value) {
        if (auto value = findValue(source.valuesPathOf(*line), std::span(steps).subspan(depth - 1), aim)) return *value;
      }
      return source.locate(*line, depth == steps.size() ? aim : Aim::key);
    }
    const ChartTemplate::Line* first = source.find({.value = object.kind, .path = "\nkind", .kind = object.kind});
    return first != nullptr ? source.locate(*first, Aim::key) : Location{.file = file};
  }

  /// The template behind a line of the output, or Chart.yaml for one in an archive.
  std::string fileAt(Position position) const {
    const auto next = fileFromLine_.upper_bound(position.line);
    const bool found = next != fileFromLine_.begin() && !std::prev(next)->second.empty();
    return found ? std::prev(next)->second : joinPath(spec_.path, "Chart.yaml");
  }

 private:
  /// Where a values file gives what the steps lead to. The first step is what `valuesPath` rendered as.
  std::optional<Location> findValue(std::string_view valuesPath, std::span<const Node* const> steps, Aim aim) const {
    if (valuesPath.empty()) return std::nullopt;
    if (values_.empty()) {
      std::for_each(spec_.values.rbegin(), spec_.values.rend(),
                    [&](const std::string& file) { values_.push_back(tree_.documentsOf(file)); });
      values_.push_back(tree_.documentsOf(joinPath(spec_.path, "values.yaml")));
    }
    for (const Manifest& values : values_) {
      Field start = firstDocument(values);
      for (const std::string_view key : split(valuesPath, '.')) start = start[key];
      if (!start) continue;
      const Reach reach = follow(*start.node(), *steps.front(), steps.subspan(1));
      if (reach.steps + 1 < steps.size() || reach.node->text() != steps.back()->text()) continue;
      const Object file{.root = values.documents.front(), .source = values.source.get()};
      return withoutNeighbours(file.locate(*reach.node, aim), *reach.node);
    }
    return std::nullopt;
  }

  Tree tree_;
  TargetSpec spec_;
  std::map<std::uint32_t, std::string> fileFromLine_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, ChartTemplate> templates_;
  mutable std::vector<Manifest> values_;  ///< The one that overrides the others first.
};

}  // namespace

void mapToChart(Manifest& rendered, const Tree& tree, const TargetSpec& spec, const ChartFolders& folders) {
  auto sourceMap = std::make_unique<HelmSourceMap>(*rendered.source, tree, spec, folders);
  for (Diagnostic& diagnostic : rendered.diagnostics) {
    const Position position = diagnostic.location.position;
    diagnostic.location = {.file = sourceMap->fileAt(position)};
    // Nobody sees the lines of the output.
    RE2::Replace(&diagnostic.message, R"(its value on line \d+)", "its earlier value");
    for (const Object& object : rendered.objects) {
      if (const Node* member = memberAt(*object.root, position)) {
        diagnostic.location = sourceMap->trace(object, *member, Aim::key);
        diagnostic.location.excerpt = {};
      }
    }
  }
  rendered.source->sourceMap = std::move(sourceMap);
}

void mapToOrder(Manifest& rendered, const ChartOrder& order, const std::string& folder) {
  const std::shared_ptr<const SourceMap> chart = order.isInRepository ? std::move(rendered.source->sourceMap) : nullptr;
  const Object owner = order.owner;
  const std::array defaults = {chart ? originInFile(order.checkout.tree, joinPath(folder, "values.yaml")) : Origin()};
  const auto otherwise = [chart, owner, defaults](const Object& object, const Field& field, Aim aim) {
    if (!chart) return owner.locate(owner["metadata"]["name"]);
    // A template puts an image together from several values, so it does not tell which one to edit.
    const auto tag = field.key() == "image" ? findInOrigins(defaults, stepsTo(object, field), aim) : std::nullopt;
    return tag ? *tag : chart->trace(object, field, aim);
  };
  for (Diagnostic& diagnostic : rendered.diagnostics) {
    if (!chart) diagnostic.location = owner.locate(owner["metadata"]["name"]);
  }
  rendered.source->sourceMap = makeOriginMap(order.origins, otherwise);
}

void markDefinitions(Manifest& rendered) {
  const auto headings = headingsIn(rendered.source->text());
  for (Object& object : rendered.objects) {
    const auto next = headings.upper_bound(object.root->position().line);
    object.inCrdsFolder = next != headings.begin() && isInCrdsFolder(std::prev(next)->second);
  }
}

std::size_t templatesIn(const Manifest& rendered) {
  std::set<std::string_view> names;
  for (const auto& [line, name] : headingsIn(rendered.source->text())) {
    if (!name.ends_with(preludePath())) names.insert(name);
  }
  return names.size();
}

std::string placedInChart(std::string complaint, const ChartFolders& folders, const Tree& tree,
                          const std::function<std::string()>& unparsedOutput) {
  if (std::string name; RE2::PartialMatch(complaint, R"(YAML parse error on (\S+): .*yaml: line \d+)", &name)) {
    const std::string file = folders.fileOf(name);
    const std::uint32_t line =
        file.empty() ? 0 : lineOfFault(name, ChartTemplate(file, tree.textOf(file)), unparsedOutput());
    RE2::Replace(&complaint, R"(yaml: line (\d+):)", line > 0 ? "yaml:" : R"(yaml: line \1 of its output:)");
    if (line > 0) complaint.insert(complaint.find(name) + name.size(), fmt::format(":{}", line));
  }
  std::string placed;
  re2::StringPiece rest(complaint);
  static const RE2 templateName(R"((?s)(.*?)([\w.-]+(?:/charts/[\w.-]+)*/templates/[^\s:")]+))");
  for (std::string before, name; RE2::Consume(&rest, templateName, &before, &name);) {
    const std::string file = folders.fileOf(name);
    placed += before + (file.empty() ? name : file);
  }
  return placed.append(rest.data(), rest.size());
}

}  // namespace preroll::targets
