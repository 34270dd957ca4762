#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/server/labels.h"
#include "validate/server/pod.h"
#include "validate/server/resources.h"
#include "validate/server/volume_sources.h"

namespace preroll::validate::server {
namespace {

void checkFileMode(Checker& check, const Field& mode) {
  const std::int64_t value = mode.integer(0);
  if (value >= 0 && value <= 0777) return;
  const std::string digits = std::to_string(value);
  const bool meantOctal = digits.size() == 3 && digits.find_first_not_of("01234567") == std::string::npos;
  check.report(RuleId::outOfRange, mode, fmt::format("{} is not a file mode", value),
               meantOctal ? fmt::format("write 0{}: without the leading zero it is read as decimal", digits)
                          : "use a value from 0 to 0777 in octal, which is 511 in decimal");
}

/// `paths` is given where several sources share one folder.
void checkFilePath(Checker& check, const Field& path, EntryIndex* paths) {
  if (check.text(path, formats::volumeFilePath, Presence::required) && paths != nullptr)
    check.unique(*paths, path, "the path");
}

void checkFiles(Checker& check, const Field& source, EntryIndex* paths) {
  checkFileMode(check, source["defaultMode"]);
  for (const Field item : source["items"].items()) {
    if (source.key() == "downwardAPI") {
      checkDownwardSource(check, check.exactlyOne(item, {"fieldRef", "resourceFieldRef"}), DownwardUse::file);
    } else {
      check.require(item["key"]);
    }
    checkFilePath(check, item["path"], paths);
    checkFileMode(check, item["mode"]);
  }
}

void checkTrustBundle(Checker& check, const Field& source, EntryIndex& paths) {
  if (check.exactlyOne(source, {"name", "signerName"}).key() == "name") {
    check.forbid(source["labelSelector"], "with a bundle that is chosen by name");
  }
  check.text(source["signerName"], formats::domainPrefixedPath);
  checkSelector(check, source["labelSelector"]);
  checkFilePath(check, source["path"], &paths);
}

void checkCertificate(Checker& check, const Field& source, EntryIndex& paths) {
  check.text(source["signerName"], formats::domainPrefixedPath, Presence::required);
  check.oneOf(source["keyType"], {"RSA3072", "RSA4096", "ECDSAP256", "ECDSAP384", "ECDSAP521", "ED25519"},
              Presence::required);
  check.range(source["maxExpirationSeconds"], 3600, std::int64_t{91} * 24 * 3600);
  bool writesFile = false;
  for (const std::string_view key : {"credentialBundlePath", "keyPath", "certificateChainPath"}) {
    if (!isFilled(source[key])) continue;
    writesFile = true;
    checkFilePath(check, source[key], &paths);
  }
  if (!writesFile) check.require(source["credentialBundlePath"], "set it, or keyPath and certificateChainPath");
}

void checkProjection(Checker& check, const Field& projected) {
  checkFileMode(check, projected["defaultMode"]);
  EntryIndex paths;
  for (const Field entry : projected["sources"].items()) {
    const Field source = check.atMostOne(entry, {"secret", "configMap", "downwardAPI", "serviceAccountToken"});
    if (source.key() == "serviceAccountToken") {
      check.range(source["expirationSeconds"], 600, std::int64_t{1} << 32);
      if (check.require(source["path"]) && check.atLeast(30)) checkFilePath(check, source["path"], nullptr);
    } else if (source) {
      if (source.key() != "downwardAPI") check.require(source["name"]);
      checkFiles(check, source, &paths);
    }
    const Field bundle = check.gated(entry["clusterTrustBundle"], "ClusterTrustBundleProjection");
    const Field certificate = check.gated(entry["podCertificate"], "PodCertificateRequest");
    if (bundle) checkTrustBundle(check, bundle, paths);
    if (certificate) checkCertificate(check, certificate, paths);
    if ((source && (bundle || certificate)) || (bundle && certificate)) {
      check.conflict(certificate ? certificate : bundle, "beside another source", "give it a list item of its own");
    }
  }
}

void checkClaimTemplate(Checker& check, const Field& claim) {
  if (!check.require(claim)) return;
  for (const Field member : claim["metadata"].members()) {
    if (member.key() == "labels") {
      checkLabels(check, member);
    } else if (member.key() == "annotations") {
      checkAnnotations(check, member);
    } else if (isFilled(member) && member.integer() != 0) {
      check.forbid(member, "in the template of an ephemeral volume, which takes only labels and annotations");
    }
  }
  checkClaimSpec(check, claim["spec"]);
}

void checkSource(Checker& check, const PodContext& pod, const Field& source) {
  const std::string_view kind = source.key();
  if (kind == "emptyDir") {
    checkNotNegativeAmount(check, source["sizeLimit"]);
  } else if (kind == "secret" || kind == "configMap" || kind == "downwardAPI") {
    if (kind != "downwardAPI") check.require(source[kind == "secret" ? "secretName" : "name"]);
    checkFiles(check, source, nullptr);
  } else if (kind == "persistentVolumeClaim") {
    check.require(source["claimName"]);
  } else if (kind == "projected") {
    checkProjection(check, source);
  } else if (kind == "ephemeral") {
    checkClaimTemplate(check, source["volumeClaimTemplate"]);
  } else if (kind == "gitRepo") {
    check.require(source["repository"]);
    check.text(source["directory"], formats::relativePath);
  } else if (kind == "image") {
    if (pod.owner == PodOwner::none) check.require(source["reference"]);
    check.oneOf(source["pullPolicy"], {"Always", "IfNotPresent", "Never"});
  } else if (source) {
    checkStorageSource(check, source, VolumeHolder::pod);
  }
}

void checkAgainstEphemeralClaims(Checker& check, const PodContext& pod, const Field& claimName) {
  const std::string_view podName = check.object().name;
  const std::string_view claim = claimName.string();
  if (!claim.starts_with(podName) || !claim.substr(podName.size()).starts_with('-')) return;
  if (entryOf(pod.volumes, claim.substr(podName.size() + 1))["ephemeral"]) {
    check.conflict(claimName, "for the claim that an ephemeral volume of this pod creates", "mount that volume itself");
  }
}

/// Versions before 1.31 refuse a disk that several pods would write to.
void checkSharedDisk(Checker& check, const PodContext& pod, const Field& disk) {
  if (!disk || check.atLeast(31) || pod.owner != PodOwner::controller || disk["readOnly"].isTrue()) return;
  if (check.object().kind == "DaemonSet" || check.object()["spec"]["replicas"].integer(1) > 1) {
    check.report(RuleId::conflictingFields, disk["readOnly"], "several pods cannot write to one GCE disk",
                 "set readOnly: true");
  }
}

}  // namespace

void checkVolumes(Checker& check, PodContext& pod, const Field& claimTemplates) {
  for (const Node& claim : claimTemplates.items()) {
    const Field name = Field(claim)["metadata"]["name"];
    check.text(name, formats::dnsLabel, Presence::required);
    pod.volumes.add({name.string()}, claim);
    if (check.isSuspect(name) && !hasVariable(name.string())) pod.volumesAreKnown = false;
  }
  const Field volumes = pod.spec["volumes"];
  if (!isFilled(volumes) || volumes.type() != Type::list)
    pod.volumesAreKnown = pod.volumesAreKnown && !check.isSuspect(volumes);
  if (pod.owner == PodOwner::statefulSet && claimTemplates.items().empty() && check.isSuspect(claimTemplates))
    pod.volumesAreKnown = false;
  EntryIndex names;
  for (const Node& node : volumes.items()) {
    const Field volume = node;
    const Field name = volume["name"];
    const bool isNew = pod.volumes.add({name.string()}, node) == nullptr;
    // A claim template replaces the volume of the same name, and a closed gate drops an image volume whole.
    if (!isNew && names.find({name.string()}) == nullptr) continue;
    if (volume["image"] && !check.gate("ImageVolume")) continue;
    check.text(name, formats::dnsLabel, Presence::required);
    check.unique(names, name, "the volume name");
    if (check.isSuspect(name) && !hasVariable(name.string())) pod.volumesAreKnown = false;
    checkSource(check, pod, chosenVolumeSource(check, volume));
    checkSharedDisk(check, pod, volume["gcePersistentDisk"]);
  }
  if (pod.owner != PodOwner::none) return;
  for (const Field volume : volumes.items())
    checkAgainstEphemeralClaims(check, pod, volume["persistentVolumeClaim"]["claimName"]);
}

Field findVolume(Checker& check, PodContext& pod, const Field& name) {
  if (!check.require(name, "name one of the pod's volumes")) return {};
  const Field volume = entryOf(pod.volumes, name.string());
  if (!volume && pod.volumesAreKnown && !check.isSuspect(name) &&
      pod.missingVolumes.add({name.string()}, *name.node()) == nullptr) {
    const bool hasTemplates = pod.owner == PodOwner::statefulSet;
    reportUndeclared(check, {name, name.string()}, "the pod has no volume",
                     {pod.spec["volumes"], check.object()["spec"]["volumeClaimTemplates"]},
                     hasTemplates ? "volumes or volumeClaimTemplates" : "volumes");
  }
  return volume;
}

}  // namespace preroll::validate::server
