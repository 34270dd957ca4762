#include <algorithm>
#include <map>
#include <mutex>

#include "support/text.h"
#include "system/paths.h"
#include "targets/render/chart_template.h"
#include "targets/render/source_map.h"

namespace preroll::targets {
namespace {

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

class HelmSourceMap : public SourceMap {
 public:
  HelmSourceMap(const Source& rendered, Tree tree, TargetSpec spec) : tree_(std::move(tree)), spec_(std::move(spec)) {
    // Helm heads each document with "# Source: CHART/templates/FILE".
    std::uint32_t number = 0;
    for (const std::string_view line : split(rendered.text(), '\n')) {
      ++number;
      if (line.starts_with("# Source: "))
        fileFromLine_[number] = joinPath(spec_.path, trimmed(line.substr(line.find('/') + 1)));
    }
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
    const bool found = next != fileFromLine_.begin() && (tree_.isCopy() || exists(std::prev(next)->second));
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
      Location location =
          Object{.root = values.documents.front(), .source = values.source.get()}.locate(*reach.node, aim);
      // Any other value of this file may be a Secret's, so the line must hold this one alone.
      const Excerpt& line = location.excerpt;
      const bool isAlone = isAmong(unquoted(line.marked), {reach.node->key(), reach.node->text()}) &&
                           (line.before + line.after).find_first_of("{},#") == std::string::npos;
      if (!isAlone) location.excerpt = {};
      return location;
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

void mapToChart(Manifest& rendered, const Tree& tree, const TargetSpec& spec) {
  auto sourceMap = std::make_unique<HelmSourceMap>(*rendered.source, tree, spec);
  for (Diagnostic& diagnostic : rendered.diagnostics) {
    diagnostic.location = {.file = sourceMap->fileAt(diagnostic.location.position)};
  }
  rendered.source->sourceMap = std::move(sourceMap);
}

}  // namespace preroll::targets
