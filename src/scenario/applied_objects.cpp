#include "scenario/applied_objects.h"

namespace preroll::scenario {

void AppliedObjects::add(std::span<const Object> objects, const Object& workload) {
  for (const Object& object : objects) {
    const auto [place, isNew] = places_.try_emplace(Identity::of(object), target_.objects.size());
    if (isNew) target_.objects.emplace_back();
    target_.objects[place->second] = object;
  }
  target_.rendered = true;  // Unlike loose files, these all go to one cluster whatever their folders.
  view_ = std::make_unique<cluster::View>(target_, cluster::entriesFor(target_), sizes_);
  workload_ = &view_->entries()[places_.at(Identity::of(workload))];
}

}  // namespace preroll::scenario
