#include "scenario/applied_objects.h"

namespace preroll::scenario {

AppliedObjects::Cluster::Cluster(const AppliedObjects& applied)
    : manifests(applied.change_),
      surroundings(applied.change_.after, manifests, manifests.after),
      admitter(surroundings, applied.server_, applied.schemas_),
      view(applied.change_.after, cluster::entriesFor(applied.change_.after), applied.sizes_),
      pods(admitter, nullptr, view) {}

void AppliedObjects::add(std::span<const Object> objects, const Object& workload) {
  Target& target = change_.after;
  for (const Object& object : objects) {
    const auto [place, isNew] = places_.try_emplace(Identity::of(object), target.objects.size());
    if (isNew) target.objects.emplace_back();
    target.objects[place->second] = object;
  }
  target.rendered = true;  // Unlike loose files, these all go to one cluster whatever their folders.
  cluster_ = std::make_unique<Cluster>(*this);
  workload_ = &cluster_->view.entries()[places_.at(Identity::of(workload))];
}

}  // namespace preroll::scenario
