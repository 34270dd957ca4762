#include "targets/render/helm/dependencies.h"

#include <algorithm>
#include <set>

namespace preroll::targets {

std::string_view Dependency::localPath() const {
  constexpr std::string_view scheme = "file://";
  return repository.starts_with(scheme) ? std::string_view(repository).substr(scheme.size()) : std::string_view();
}

std::vector<Dependency> dependenciesOf(const Tree& tree, const std::string& chart) {
  std::vector<Dependency> dependencies;
  for (const auto& [file, lockFile] :
       {std::pair("Chart.yaml", "Chart.lock"), std::pair("requirements.yaml", "requirements.lock")}) {
    const Manifest manifest = tree.documentsOf(joinPath(chart, file));
    const std::span<const Node> items = firstDocument(manifest)["dependencies"].items();
    if (items.empty()) continue;
    // A lock has an entry for each dependency, in the same order.
    const Manifest lock = tree.documentsOf(joinPath(chart, lockFile));
    const std::span<const Node> pins = firstDocument(lock)["dependencies"].items();
    for (std::size_t at = 0; at < items.size(); ++at) {
      const Field item = items[at];
      const auto isPin = [&](const Field pin) { return pin["name"].string() == item["name"].string(); };
      const auto pin = at < pins.size() && isPin(pins[at]) ? pins.begin() + static_cast<std::ptrdiff_t>(at)
                                                           : std::ranges::find_if(pins, isPin);
      dependencies.push_back({.name = std::string(baseNameOf(item["name"].string())),
                              .alias = writtenText(item["alias"]),
                              .range = writtenText(item["version"]),
                              .locked = pin != pins.end() ? writtenText(Field(*pin)["version"]) : "",
                              .repository = writtenText(item["repository"]),
                              .isOptional = item["condition"] || item["tags"]});
    }
  }
  return dependencies;
}

std::vector<std::string> foldersOfChart(const std::string& chart, const Tree& tree, const Checkout* bounds) {
  std::vector<std::string> folders = {chart};
  std::set<std::string> seen = {realPath(tree.onDisk(chart))};
  for (std::size_t next = 0; next < folders.size(); ++next) {
    for (const Dependency& dependency : dependenciesOf(tree, folders[next])) {
      if (dependency.localPath().empty()) continue;
      std::string folder = joinPath(folders[next], dependency.localPath());
      if (bounds != nullptr) bounds->confine(folder);
      if (seen.insert(realPath(tree.onDisk(folder))).second) folders.push_back(std::move(folder));
    }
  }
  return folders;
}

}  // namespace preroll::targets
