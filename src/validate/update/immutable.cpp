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
  std::array<PathLiteral, 4> paths;
  std::string_view help;
};

constexpr Frozen frozen[] = {
    {"CSIDriver", {"spec.attachRequired"_path}, recreate},
    {"CSIStorageCapacity", {"nodeTopology"_path, "storageClassName"_path}, recreate},
    {"ClusterRoleBinding", {"roleRef"_path}, rebind},
    {"ControllerRevision", {"data"_path}, recreate},
    {"CustomResourceDefinition",
     {"spec.scope"_path, "spec.names.kind"_path},
     "put it back: deleting a CRD to create it again deletes all its objects"},
    {"DaemonSet", {"spec.selector"_path}, renameWorkload},
    {"Deployment", {"spec.selector"_path}, renameWorkload},
    {"EndpointSlice", {"addressType"_path}, recreate},
    {"IPAddress", {"spec.parentRef"_path}, recreate},
    {"IngressClass", {"spec.controller"_path}, recreate},
    {"PriorityClass", {"value"_path, "preemptionPolicy"_path}, recreate},
    {"ReplicaSet", {"spec.selector"_path}, renameWorkload},
    {"ResourceClaim", {"spec"_path}, recreate},
    {"ResourceClaimTemplate", {"spec"_path}, recreate},
    {"ResourceSlice", {"spec.driver"_path, "spec.nodeName"_path, "spec.pool.name"_path}, recreate},
    {"RoleBinding", {"roleRef"_path}, rebind},
    {"RuntimeClass", {"handler"_path}, recreate},
    {"Secret", {"type"_path}, recreate},
    {"StatefulSet",
     {"spec.selector"_path, "spec.serviceName"_path, "spec.podManagementPolicy"_path, "spec.volumeClaimTemplates"_path},
     orphanSet},
    {"StorageClass",
     {"provisioner"_path, "parameters"_path, "reclaimPolicy"_path, "volumeBindingMode"_path},
     "delete the class and apply it again; its volumes stay as they are"},
    {"VolumeAttachment", {"spec"_path}, recreate},
    {"VolumeAttributesClass", {"driverName"_path, "parameters"_path}, recreate},
};

void checkStatefulSet(const Update& update) {
  if (!update.server.atLeast(33)) update.freeze("spec.revisionHistoryLimit"_path, orphanSet);
}

void checkNode(const Update& update) {
  for (const PathLiteral path : {"spec.podCIDR"_path, "spec.podCIDRs"_path, "spec.providerID"_path}) {
    if (fieldAt(*update.before.root, path) && update.written(path)) update.freeze(path, recreate);
  }
}

void checkQuota(const Update& update) {
  const auto scopesOf = [](const Object& quota) {
    std::set<std::string_view> scopes;
    for (const Node& scope : quota["spec"]["scopes"].items()) scopes.insert(scope.text());
    return scopes;
  };
  if (scopesOf(update.before) != scopesOf(update.after)) update.freeze("spec.scopes"_path, recreate);
}

void checkDriver(const Update& update) {
  const PathLiteral path = "spec.volumeLifecycleModes"_path;
  const auto isDefault = [&](const Object& driver) {
    const auto modes = fieldAt(*driver.root, path).items();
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
  update.refuse("spec.versions"_path,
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
    for (const PathLiteral path : row.paths) {
      if (!path.text().empty()) update.freeze(path, row.help);
    }
  }
  for (const auto& [kind, check] : conditional) {
    if (kind == update.after.kind) check(update);
  }
}

}  // namespace preroll::validate
