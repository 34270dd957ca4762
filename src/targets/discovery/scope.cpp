#include "targets/discovery/scope.h"

#include "system/paths.h"
#include "targets/discovery/walk.h"

namespace preroll::targets {

Scope::Scope(const std::vector<std::string>& paths, const LoadOptions& options) : workingFolder_(absolutePath(".")) {
  for (const std::string& glob : options.exclude) {
    exclude_.add(glob.starts_with("./") ? glob.substr(1) : glob, absolute(options.root));
  }
  // What is in the cluster already is neither checked nor planned.
  for (const std::string& path : options.common.cluster) exclude_.addPath(absolute(path));
  for (std::size_t index = 0; index < options.targets.size(); ++index) {
    for (const std::string& path : options.targets[index].cluster) exclude_.addPath(absolute(path));
    const std::string& path = options.targets[index].path;
    if (path.empty()) continue;
    declared_.emplace(absolute(path), index);
    if (paths.empty()) askedFor_.insert(absolute(path));
  }
  if (paths.empty() && options.targets.empty()) askedFor_.insert(workingFolder_);
  for (const std::string& given : paths) {
    if (given == "-") continue;
    const std::string path = absolute(given);
    const std::string_view name = baseNameOf(path);
    const std::string folder(parentOf(path));
    const bool standsForFolder =
        name == "Chart.yaml" || isKustomizationName(name) || (name == "templates" && exists(folder + "/Chart.yaml"));
    askedFor_.insert(standsForFolder ? folder : path);
  }
}

std::string Scope::absolute(std::string_view path) const { return joinPath(workingFolder_, path); }

bool Scope::reaches(std::string_view path) const { return findAtOrAbove(askedFor_, absolute(path)) != askedFor_.end(); }

std::optional<std::size_t> Scope::declaredAround(std::string_view path) const {
  if (declared_.empty()) return std::nullopt;
  const auto found = findAtOrAbove(declared_, absolute(path));
  return found == declared_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace preroll::targets
