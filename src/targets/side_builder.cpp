#include "targets/side_builder.h"

#include "support/failure.h"
#include "support/format.h"
#include "targets/discovery/walk.h"
#include "targets/owners.h"

namespace preroll::targets {

void SideBuilder::add(Target target, const TargetSpec& spec, std::optional<std::size_t> declared, bool isPart) {
  target.declared = declared;
  target.isPart = isPart;
  target.applier = spec.applier;
  target.around = clusterOf(spec);
  if (!spec.ns.empty()) setDefaultNamespace(target.objects, side_.keep(spec.ns));
  (target.isTrial ? side_.trials : side_.targets).push_back(std::move(target));
}

std::shared_ptr<const std::vector<Object>> SideBuilder::clusterOf(const TargetSpec& spec) {
  if (spec.cluster.empty()) return nullptr;
  if (const auto known = clusters_.find(spec.cluster); known != clusters_.end()) return known->second;
  std::vector<Object> objects;
  for (const std::string& path : spec.cluster) {
    for (const std::string& file : listDataFiles(path)) {
      const Manifest& manifest = side_.clusterFiles.emplace_back(parseManifest(file, readFile(file)));
      const auto error = std::ranges::find(manifest.diagnostics, Severity::error, &Diagnostic::severity);
      if (error != manifest.diagnostics.end())
        throw Failure(fmt::format("--cluster {}:{}: {}", file, error->location.position.line, error->message));
      objects.insert(objects.end(), manifest.objects.begin(), manifest.objects.end());
    }
  }
  return clusters_[spec.cluster] = std::make_shared<const std::vector<Object>>(std::move(objects));
}

}  // namespace preroll::targets
