#include "engine/surroundings.h"

namespace preroll::engine {

AllSurroundings::AllSurroundings(const std::vector<TargetChange>& changes) {
  std::map<std::string_view, cluster::Manifests*> clusters;
  const auto inventories = std::make_shared<cluster::NodeInventories>();
  surroundings_.reserve(changes.size());
  for (const TargetChange& change : changes) {
    const Target& target = change.current();
    cluster::Manifests*& manifests = clusters[target.cluster];
    if (manifests == nullptr || target.cluster.empty()) {
      manifests = &manifests_.emplace_back(change);
    } else {
      manifests->add(change);
    }
    everywhere_.add(change.after.objects);
    surroundings_.emplace_back(target, *manifests, everywhere_, inventories);
  }
}

}  // namespace preroll::engine
