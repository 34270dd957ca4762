#include "targets/side.h"

#include "targets/owners.h"

namespace preroll::targets {

void Side::add(Target target, const TargetSpec& spec, const LoadOptions& options) {
  target.applier = spec.applier;
  target.around = options.clusterFiles->read(spec.cluster);
  if (!spec.ns.empty()) setDefaultNamespace(target.objects, keep(spec.ns));
  (target.isTrial ? trials : targets).push_back(std::move(target));
}

}  // namespace preroll::targets
