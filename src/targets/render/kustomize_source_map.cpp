#include <algorithm>
#include <mutex>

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
  KustomizeSourceMap(Tree tree, std::vector<std::string> files) : tree_(std::move(tree)), files_(std::move(files)) {}

  Location trace(const Object& object, const Field& field, Aim aim) const override {
    std::call_once(read_, [this] {
      for (const std::string& file : files_) {
        if (isDataFileName(baseNameOf(file))) manifests_.push_back(parseManifest(file, tree_.textOf(file)));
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
      if (reach.steps < farthest.steps) continue;
      best = origin;
      farthest = reach;
    }
    if (!steps.empty() && (isValue || farthest.steps < steps.size())) {
      if (auto location = findEdit(*steps.back(), aim)) return *location;
    }
    if (best != nullptr) return best->locate(*farthest.node, farthest.steps == steps.size() ? aim : Aim::key);
    return {.file = files_.front(), .position = {1, 1}};
  }

 private:
  /// The resource and the patches that an object was made from. Its name may have gained a prefix and a suffix.
  std::vector<const Object*> originsOf(const Object& object) const {
    std::vector<const Object*> origins;
    std::size_t longest = 0;
    for (const Manifest& manifest : manifests_) {
      for (const Object& candidate : manifest.objects) {
        if (candidate.kind != object.kind || object.name.find(candidate.name) == std::string_view::npos) continue;
        origins.push_back(&candidate);
        longest = std::max(longest, candidate.name.size());
      }
    }
    const bool namespaceKept = std::ranges::any_of(origins, [&](const Object* o) { return o->ns == object.ns; });
    std::erase_if(origins, [&](const Object* origin) {
      return origin->name.size() < longest || (namespaceKept && !origin->ns.empty() && origin->ns != object.ns);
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
  mutable std::once_flag read_;
  mutable std::vector<Manifest> manifests_;
};

}  // namespace

std::unique_ptr<SourceMap> makeKustomizeSourceMap(const Tree& tree, std::vector<std::string> files) {
  return std::make_unique<KustomizeSourceMap>(tree, std::move(files));
}

}  // namespace preroll::targets
