#include "targets/side.h"

#include <algorithm>
#include <iterator>

#include "support/format.h"
#include "targets/owners.h"

namespace preroll::targets {

void Side::add(Target target, const TargetSpec& spec, const LoadOptions& options) {
  target.applier = spec.applier;
  target.around = options.clusterFiles->read(spec.cluster);
  target.podSecurity = spec.podSecurity;
  if (!spec.ns.empty()) setDefaultNamespace(target.objects, keep(spec.ns));
  (target.isTrial ? trials : targets).push_back(std::move(target));
}

std::span<const Target> Side::delivered() const {
  return {std::ranges::partition_point(targets, [](const Target& target) { return !target.delivery; }), targets.end()};
}

bool Side::concernsTrial(std::string_view text) const {
  return std::ranges::any_of(
      trials, [&](const Target& trial) { return text == trial.name || text.starts_with(trial.name + ' '); });
}

void Side::absorb(Side other) {
  const auto take = [&](auto Side::* list) { std::ranges::move(other.*list, std::back_inserter(this->*list)); };
  take(&Side::manifests);
  take(&Side::names);
  take(&Side::targets);
  take(&Side::trials);
  take(&Side::diagnostics);
  take(&Side::skipped);
  take(&Side::gaps);
  take(&Side::failures);
  leftOut.merge(other.leftOut);
  files += other.files;
}

std::string failureOf(std::string_view target, bool isAtBase, std::string_view why) {
  return fmt::format("{} was not rendered{}: {}", target, isAtBase ? " at the base revision" : "", why);
}

}  // namespace preroll::targets
