#include "targets/cluster_files.h"

#include "targets/discovery/walk.h"

namespace preroll::targets {

std::shared_ptr<const api::KnownCluster> ClusterFiles::read(const std::vector<std::string>& paths) {
  if (paths.empty()) return nullptr;
  if (const auto known = known_.find(paths); known != known_.end()) return known->second;
  const auto cluster = std::make_shared<api::KnownCluster>();
  for (const std::string& path : paths) {
    for (const std::string& file : listDataFiles(path)) cluster->addFile(file, readFile(file));
  }
  return known_[paths] = cluster;
}

}  // namespace preroll::targets
