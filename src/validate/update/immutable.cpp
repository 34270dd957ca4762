#include <algorithm>
#include <set>

#include "support/format.h"
#include "support/text.h"
#include "validate/update/update.h"

namespace preroll::validate {
namespace {

constexpr std::string_view recreate = "put it back, or delete the object and apply it again";
constexpr std::string_view renameWorkload =
    "put it back; or apply the new one under another name, and delete the old one when that is ready";
constexpr std::string_view orphanSet =
    "put it back; or delete the StatefulSet with --cascade=orphan, which leaves its pods and claims, and apply it "
    "again";
constexpr std::string_view rebind = "delete the binding and apply it again, or use `kubectl auth reconcile`";

struct Frozen {
  std::string_view kind;
  std::string_view paths;  ///< Separated by spaces.
  std::string_view help;
};

constexpr Frozen frozen[] = {
    {"CSIDriver", "spec.attachRequired", recreate},
    {"CSIStorageCapacity", "nodeTopology storageClassName", recreate},
    {"ClusterRoleBinding", "roleRef", rebind},
    {"ControllerRevision", "data", recreate},
    {"CustomResourceDefinition", "spec.scope spec.names.kind",
     "put it back: deleting a CRD to create it again deletes all its objects"},
    {"DaemonSet", "spec.selector", renameWorkload},
    {"Deployment", "spec.selector", renameWorkload},
    {"EndpointSlice", "addressType", recreate},
    {"IPAddress", "spec.parentRef", recreate},
    {"IngressClass", "spec.controller", recreate},
    {"PriorityClass", "value preemptionPolicy", recreate},
    {"ReplicaSet", "spec.selector", renameWorkload},
    {"ResourceClaim", "spec", recreate},
    {"ResourceClaimTemplate", "spec", recreate},
    {"ResourceSlice", "spec.driver spec.nodeName spec.pool.name", recreate},
    {"RoleBinding", "roleRef", rebind},
    {"RuntimeClass", "handler", recreate},
    {"Secret", "type", recreate},
    {"StatefulSet", "spec.selector spec.serviceName spec.podManagementPolicy spec.volumeClaimTemplates", orphanSet},
    {"StorageClass", "provisioner parameters reclaimPolicy volumeBindingMode",
     "delete the class and apply it again; its volumes stay as they are"},
    {"VolumeAttachment", "spec", recreate},
    {"VolumeAttributesClass", "driverName parameters", recreate},
};

void checkStatefulSet(const Update& update) {
  if (!update.server.atLeast(33)) update.freeze("spec.revisionHistoryLimit", orphanSet);
}

void checkNode(const Update& update) {
  for (const std::string_view path : {"spec.podCIDR", "spec.podCIDRs", "spec.providerID"}) {
    if (Update::fieldAt(*update.before.root, path) && update.written(path)) update.freeze(path, recreate);
  }
}

void checkQuota(const Update& update) {
  const auto scopesOf = [](const Object& quota) {
    std::set<std::string_view> scopes;
    for (const Node& scope : quota["spec"]["scopes"].items()) scopes.insert(scope.text());
    return scopes;
  };
  if (scopesOf(update.before) != scopesOf(update.after)) update.freeze("spec.scopes", recreate);
}

void checkDriver(const Update& update) {
  const std::string_view path = "spec.volumeLifecycleModes";
  const auto isDefault = [&](const Object& driver) {
    const auto modes = Update::fieldAt(*driver.root, path).items();
    return modes.empty() || (modes.size() == 1 && modes.front().text() == "Persistent");
  };
  if (!isDefault(update.before) || !isDefault(update.after)) update.freeze(path, recreate);
}

void checkStoredVersions(const Update& update) {
  std::set<std::string_view> stored;
  for (const Node& name : update.before["status"]["storedVersions"].items()) stored.insert(name.text());
  for (const Field version : update.before["spec"]["versions"].items()) {
    if (version["storage"].isTrue()) stored.insert(version["name"].string());
  }
  for (const Field version : update.after["spec"]["versions"].items()) stored.erase(version["name"].string());
  if (stored.empty()) return;
  update.refuse("spec.versions",
                fmt::format("version {} cannot be removed, as objects are stored in it", quote(*stored.begin())),
                "keep it with `served: false` until its objects are migrated and it is out of status.storedVersions");
}

constexpr std::pair<std::string_view, void (*)(const Update&)> conditional[] = {
    {"CSIDriver", checkDriver},
    {"ConfigMap", checkDataUpdate},
    {"CustomResourceDefinition", checkStoredVersions},
    {"Job", checkJobUpdate},
    {"Node", checkNode},
    {"PersistentVolume", checkVolumeUpdate},
    {"PersistentVolumeClaim", checkClaimUpdate},
    {"Pod", checkPodUpdate},
    {"ResourceQuota", checkQuota},
    {"Secret", checkDataUpdate},
    {"Service", checkServiceUpdate},
    {"StatefulSet", checkStatefulSet},
};

}  // namespace

void checkImmutableFields(const Update& update) {
  for (const Frozen& row : frozen) {
    if (row.kind != update.after.kind) continue;
    for (const std::string_view path : split(row.paths, ' ')) update.freeze(path, row.help);
  }
  for (const auto& [kind, check] : conditional) {
    if (kind == update.after.kind) check(update);
  }
}

}  // namespace preroll::validate
