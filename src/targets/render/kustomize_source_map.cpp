#include <algorithm>
#include <mutex>

#include "api/config_data.h"
#include "manifest/variables.h"
#include "support/base64.h"
#include "support/text.h"
#include "system/paths.h"
#include "targets/discovery/recognise.h"
#include "targets/discovery/walk.h"
#include "targets/render/source_map.h"

namespace preroll::targets {
namespace {

/// Where `key: value` stands in a file's text, which also finds it within a patch that is written in place. An empty
/// value matches any, and gives the key's position.
std::optional<Position> findSetting(std::string_view text, std::string_view key, std::string_view value) {
  const std::vector<std::string_view> lines = split(text, '\n');
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = lines[index];
    const std::size_t start = line.find_first_not_of(" -");
    if (start == std::string_view::npos || !line.substr(start).starts_with(std::string(key) + ':')) continue;
    if (value.empty()) return positionIn(line, index, start);
    const std::string_view rest = line.substr(start + key.size() + 1);
    const std::string_view written = trimmed(rest.substr(0, rest.find(" #")));
    const auto offset = static_cast<std::size_t>(written.data() - line.data());
    if (unquoted(written) == value) return positionIn(line, index, offset);
  }
  return std::nullopt;
}

class KustomizeSourceMap : public SourceMap {
 public:
  KustomizeSourceMap(Tree tree, std::vector<std::string> files, OverlayOrigins added)
      : tree_(std::move(tree)), files_(std::move(files)), added_(std::move(added)) {}

  Location trace(const Object& object, const Field& field, Aim aim) const override {
    std::call_once(read_, [this] {
      for (const std::string& file : files_) {
        if (isDataFileName(baseNameOf(file))) manifests_.emplace_back(tree_.manifestOf(file));
      }
    });
    const std::vector<const Node*> steps = stepsTo(object, field);
    const bool isValue = field.node() != nullptr && field.node()->isScalar();
    if (field.node() == nullptr) aim = Aim::key;

    // A value is traced to the last patch that sets it, and anything else to the resource that first has it.
    const Object* best = nullptr;
    Reach farthest;
    for (const Object* origin : originsOf(object)) {
      const Reach reach = follow(*origin->root, *object.root, steps);
      if (isValue && reach.steps == steps.size() && sameValue(*reach.node, *field.node()))
        return origin->locate(*reach.node, aim);
      if (isValue && reach.steps == steps.size() && isFilledIn(*reach.node, *field.node()))
        return locateVariable(*origin, *reach.node, aim);
      if (reach.steps < farthest.steps) continue;
      best = origin;
      farthest = reach;
    }
    if (!steps.empty() && (isValue || farthest.steps < steps.size())) {
      if (auto location = findInOrigins(added_.edits, steps, aim)) return *location;
      if (auto location = findWholeFile(object, *steps.back())) return *location;
      if (auto location = findEdit(*steps.back(), aim)) return *location;
    }
    if (best != nullptr) return best->locate(*farthest.node, farthest.steps == steps.size() ? aim : Aim::key);
    if (added_.owner && !exists(tree_.onDisk(files_.front())))
      return added_.owner->locate((*added_.owner)["spec"]["path"]);
    return {.file = tree_.shown(files_.front()), .position = {1, 1}};
  }

 private:
  bool isFilledIn(const Node& written, const Node& value) const {
    return added_.owner && hasVariable(written.text()) && couldBeEqual(written.text(), value.text());
  }

  /// A value that is nothing but a variable, or an image whose tag is one, is edited where the variable is.
  Location locateVariable(const Object& origin, const Node& written, Aim aim) const {
    const std::string_view text = written.text();
    const std::string_view part =
        written.key() == "image" ? text.substr(std::min(text.rfind(":${") + 1, text.size())) : text;
    const auto given = added_.variables.find(std::string(variableIn(part)));
    if (aim == Aim::key || !isOnlyVariables(part) || given == added_.variables.end())
      return origin.locate(written, aim);
    return withoutNeighbours(given->second.object.locate(given->second.field), *given->second.field.node());
  }

  /// The file that a generator has put into a ConfigMap or a Secret.
  std::optional<Location> findWholeFile(const Object& object, const Node& node) const {
    const auto bytes = object.kind == "Secret" ? decodeBase64(node.text()) : std::string(node.text());
    if (!api::isConfig(object) || !bytes || bytes->empty()) return std::nullopt;
    const auto file = std::ranges::find(files_, *bytes, [&](const std::string& path) { return tree_.textOf(path); });
    return file != files_.end() ? std::optional(Location{.file = tree_.shown(*file)}) : std::nullopt;
  }

  /// The resource and the patches that an object was made from. Its name may have gained a prefix and a suffix.
  std::vector<const Object*> originsOf(const Object& object) const {
    std::vector<const Object*> origins;
    std::size_t longest = 0;
    for (const Manifest& manifest : manifests_) {
      for (const Object& candidate : manifest.objects) {
        const bool isNamed =
            contains(object.name, candidate.name) || (added_.owner && couldBeEqual(candidate.name, object.name));
        if (candidate.kind != object.kind || !isNamed) continue;
        origins.push_back(&candidate);
        longest = std::max(longest, withoutVariables(candidate.name).size());
      }
    }
    const bool namespaceKept = std::ranges::any_of(origins, [&](const Object* o) { return o->ns == object.ns; });
    std::erase_if(origins, [&](const Object* origin) {
      return withoutVariables(origin->name).size() < longest ||
             (namespaceKept && !origin->ns.empty() && origin->ns != object.ns);
    });
    return origins;
  }

  /// Looks in the kustomizations and their patches for what put a node there.
  std::optional<Location> findEdit(const Node& node, Aim aim) const {
    const std::string_view value = node.text();
    std::vector<std::pair<std::string_view, std::string_view>> settings;
    if (!node.key().empty()) settings.emplace_back(node.key(), aim == Aim::key ? "" : value);
    if (!value.empty()) settings.emplace_back("value", value);
    if (node.key() == "replicas" && !value.empty()) settings.emplace_back("count", value);
    if (node.key() == "image" && !value.empty()) settings.emplace_back("newTag", value.substr(value.rfind(':') + 1));

    for (const Manifest& manifest : manifests_) {
      const bool isResource = !manifest.objects.empty() && !looksLikePatch(manifest) &&
                              !isKustomizationName(baseNameOf(manifest.source->name()));
      if (isResource) continue;
      for (const auto& [key, setting] : settings) {
        const std::optional<Position> position = findSetting(manifest.source->text(), key, setting);
        if (!position) continue;
        Location location = manifest.source->locate(*position);
        // The key alone was matched, so the value beside it may be bound for a Secret.
        if (setting.empty()) location.excerpt.after.clear();
        return location;
      }
    }
    return std::nullopt;
  }

  Tree tree_;
  std::vector<std::string> files_;
  OverlayOrigins added_;
  mutable std::once_flag read_;
  mutable std::vector<std::reference_wrapper<const Manifest>> manifests_;
};

}  // namespace

std::unique_ptr<SourceMap> makeKustomizeSourceMap(const Tree& tree, std::vector<std::string> files,
                                                  OverlayOrigins origins) {
  return std::make_unique<KustomizeSourceMap>(tree, std::move(files), std::move(origins));
}

}  // namespace preroll::targets
