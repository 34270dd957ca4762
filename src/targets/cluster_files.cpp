#include "targets/cluster_files.h"

#include <algorithm>

#include "support/failure.h"
#include "support/format.h"
#include "targets/discovery/walk.h"

namespace preroll::targets {

std::shared_ptr<const std::vector<Object>> ClusterFiles::read(const std::vector<std::string>& paths) {
  if (paths.empty()) return nullptr;
  if (const auto known = known_.find(paths); known != known_.end()) return known->second;

  struct Contents {
    std::vector<Manifest> files;
    std::vector<Object> objects;
  };
  const auto contents = std::make_shared<Contents>();
  for (const std::string& path : paths) {
    for (const std::string& file : listDataFiles(path)) {
      const Manifest& manifest = contents->files.emplace_back(parseManifest(file, readFile(file)));
      const auto error = std::ranges::find(manifest.diagnostics, Severity::error, &Diagnostic::severity);
      if (error != manifest.diagnostics.end())
        throw Failure(fmt::format("--cluster {}:{}: {}", file, error->location.position.line, error->message));
      contents->objects.insert(contents->objects.end(), manifest.objects.begin(), manifest.objects.end());
    }
  }
  return known_[paths] = {contents, &contents->objects};
}

}  // namespace preroll::targets
