#include "cluster/nodes/volumes.h"

#include <algorithm>

#include "api/kinds.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cluster {
namespace {

/// The drivers of file shares go by these names, and attach nothing.
bool isFileShare(std::string_view name) {
  return std::ranges::any_of(std::array{"nfs", "efs", "smb", "cephfs", "azurefile", "file.csi", "filestore"},
                             [&](std::string_view part) { return contains(name, part); });
}

bool isAttached(const Object& volume, const Surroundings& surroundings) {
  const Field spec = volume["spec"];
  if (const std::string_view name = spec["csi"]["driver"].string(); !name.empty()) {
    const Object* driver = surroundings.find(api::kinds::csiDrivers, "", name);
    return driver != nullptr ? (*driver)["spec"]["attachRequired"].boolean() != false : !isFileShare(name);
  }
  return std::ranges::any_of(std::array{"awsElasticBlockStore", "azureDisk", "cinder", "fc", "gcePersistentDisk",
                                        "iscsi", "rbd", "vsphereVolume"},
                             [&](std::string_view source) { return bool(spec[source]); });
}

const Object* claimInCluster(std::string_view ns, std::string_view name, const Surroundings& surroundings) {
  const std::vector<const Object*> there = surroundings.inCluster(api::kinds::claims, api::Shelf(ns));
  const auto found = std::ranges::find(there, name, &Object::name);
  return found != there.end() ? *found : nullptr;
}

}  // namespace

const Object* boundVolumeOf(const Object& claim, const Surroundings& surroundings) {
  // A manifest seldom names the volume that the cluster has bound it to.
  const Object* bound = claim["spec"]["volumeName"] ? &claim : claimInCluster(claim.ns, claim.name, surroundings);
  const Field name = bound != nullptr ? (*bound)["spec"]["volumeName"] : Field();
  return name ? surroundings.find(api::kinds::volumes, "", name.string()) : nullptr;
}

std::string ExclusiveClaim::text() const {
  return fmt::format("{} claim {}", onePod ? "ReadWriteOncePod" : "ReadWriteOnce", quote(name.string()));
}

bool ExclusiveClaim::isLocal() const {
  const std::string_view storageClass = (*claim)["spec"]["storageClassName"].string();
  return !onePod && (contains(storageClass, "local") || contains(storageClass, "hostpath"));
}

std::vector<ExclusiveClaim> exclusiveClaimsOf(const Field& pod, const Entry& entry, const View& view,
                                              const Surroundings& surroundings) {
  std::vector<ExclusiveClaim> claims;
  for (const Field volume : pod["volumes"].items()) {
    const Field name = volume["persistentVolumeClaim"]["claimName"];
    if (!name) continue;
    const Entry* own = view.find(entry.place, "", api::kinds::claims.kind, name.string());
    const Object* claim =
        own != nullptr ? own->object : claimInCluster(entry.manifest->ns, name.string(), surroundings);
    if (claim == nullptr || (own != nullptr && own->rejected)) continue;
    const auto modes = (*claim)["spec"]["accessModes"].items();
    const auto count = [&](std::string_view mode) { return std::ranges::count(modes, mode, &Node::text); };
    if (count("ReadWriteOncePod") > 0) {
      claims.push_back({name, claim, true});
    } else if (!modes.empty() && count("ReadWriteOnce") == std::ssize(modes)) {
      const Object* bound = boundVolumeOf(*claim, surroundings);
      if (bound != nullptr ? isAttached(*bound, surroundings)
                           : !isFileShare((*claim)["spec"]["storageClassName"].string()))
        claims.push_back({name, claim, false, bound != nullptr});
    }
  }
  return claims;
}

bool mountsClaim(const Field& pod, std::string_view claim) {
  return std::ranges::any_of(pod["volumes"].items(), [&](const Field volume) {
    return volume["persistentVolumeClaim"]["claimName"].string() == claim;
  });
}

}  // namespace preroll::cluster
