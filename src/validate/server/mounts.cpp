#include "validate/server/pod.h"

namespace preroll::validate::server {
namespace {

void checkSubPaths(Checker& check, const Field& mount, const Field& volume) {
  const Field subPath = check.atMostOne(mount, {"subPath", "subPathExpr"});
  check.text(subPath, formats::relativePath);
  if (volume["image"] && !check.atLeast(33)) check.forbid(subPath, "with an image volume in this Kubernetes version");
}

void checkPropagation(Checker& check, const Field& mount, const Field& container) {
  const Field propagation = mount["mountPropagation"];
  if (!check.oneOf(propagation, {"None", "HostToContainer", "Bidirectional"}, Presence::ifSet)) return;
  const Field privileged = container["securityContext"]["privileged"];
  if (propagation.string() == "Bidirectional" && !privileged.isTrue() && !check.isSuspect(privileged)) {
    check.conflict(propagation, "both ways in a container that is not privileged",
                   "write \"HostToContainer\", or set securityContext.privileged");
  }
  const Field recursive = check.gated(mount["recursiveReadOnly"], "RecursiveReadOnlyMounts");
  if (!recursive || !check.oneOf(recursive, {"Disabled", "IfPossible", "Enabled"}, Presence::ifSet)) return;
  if (recursive.string() == "Disabled") return;
  if (!mount["readOnly"].isTrue() && !check.isSuspect(mount["readOnly"]))
    check.conflict(recursive, "on a writable mount", "set readOnly: true");
  if (textOr(propagation, "None") != "None") check.conflict(recursive, "with mountPropagation", "remove one of them");
}

bool isClaim(const Field& volume) {
  // Only a StatefulSet's claim template has metadata.
  return volume["persistentVolumeClaim"] || volume["ephemeral"] || volume["metadata"];
}

}  // namespace

void checkMounts(Checker& check, PodContext& pod, const Field& container) {
  const Field mounts = container["volumeMounts"];
  const Field devices = container["volumeDevices"];
  if (!mounts && !devices) return;
  EntryIndex paths;
  EntryIndex names;
  for (const Field device : devices.items()) {
    const Field volume = findVolume(check, pod, device["name"]);
    if (volume["image"] || (volume && !isClaim(volume) && !check.isSuspect(volume))) {
      check.conflict(device["name"], "for a volume that is no persistent volume claim", "list it under volumeMounts");
    }
    check.unique(names, device["name"], "the volume");
    check.uniqueText(paths, device["devicePath"], formats::pathWithoutBacksteps, "the path");
  }
  for (const Field mount : mounts.items()) {
    const Field volume = findVolume(check, pod, mount["name"]);
    if (volume["image"] && !check.gate("ImageVolume")) continue;
    if (names.find({mount["name"].string()}) != nullptr) {
      check.conflict(mount["name"], "for a volume that is also under volumeDevices", "keep only one of them");
    }
    if (check.require(mount["mountPath"])) check.unique(paths, mount["mountPath"], "the path");
    checkSubPaths(check, mount, volume);
    checkPropagation(check, mount, container);
  }
}

}  // namespace preroll::validate::server
