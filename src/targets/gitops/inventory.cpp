#include "targets/gitops/inventory.h"

#include "api/config_data.h"
#include "api/definitions.h"
#include "api/schema.h"
#include "support/format.h"

namespace preroll::targets::gitops {

void Inventory::add(const Object& object) {
  const std::string_view ns = object.effectiveNamespace();
  if (api::isConfig(object) || object.group == "source.toolkit.fluxcd.io")
    objects_.insert_or_assign({object.kind, ns, object.name}, object);
  if (object.is("source.extensions.fluxcd.io", "ArtifactGenerator")) {
    for (const Field artifact : object["spec"]["artifacts"].items())
      objects_.insert_or_assign({"ExternalArtifact", ns, artifact["name"].string()}, object);
  }
  if (object.kind == "ExternalSecret" || object.kind == "SealedSecret")
    promised_.emplace("Secret", ns, object["spec"]["target"]["name"].string(object.name));

  const auto addApi = [&](const std::string& apiVersion, std::string_view kind) {
    apis_.insert(apiVersion);
    apis_.insert(fmt::format("{}/{}", apiVersion, kind));
  };
  if (object.isCustomResourceDefinition()) {
    const auto [group, kind] = api::GroupKind::definedBy(object);
    for (const std::string_view version : api::servedVersions(object))
      addApi(fmt::format("{}/{}", group, version), kind);
  } else if (object.group.find('.') != std::string_view::npos && api::findKind(object) == nullptr) {
    addApi(std::string(object.apiVersion), object.kind);
  }
}

const Object* Inventory::find(std::string_view kind, std::string_view ns, std::string_view name) const {
  if (const auto found = objects_.find({kind, ns, name}); found != objects_.end()) return &found->second;
  return fallback_ != nullptr ? fallback_->find(kind, ns, name) : nullptr;
}

bool Inventory::knowsOf(std::string_view kind, std::string_view ns, std::string_view name) const {
  return find(kind, ns, name) != nullptr || promised_.contains({kind, ns, name});
}

std::vector<Object> Inventory::clusterSecrets() const {
  std::vector<Object> secrets;
  for (const auto& [key, object] : objects_) {
    if (object.kind == "Secret" && object["metadata"]["labels"]["argocd.argoproj.io/secret-type"].string() == "cluster")
      secrets.push_back(object);
  }
  return secrets;
}

}  // namespace preroll::targets::gitops
