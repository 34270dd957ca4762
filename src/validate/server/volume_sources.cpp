#include "validate/server/volume_sources.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::validate::server {
namespace {

struct SourceKind {
  std::string_view key;
  std::array<std::string_view, 3> required;
};

/// In the order in which the server looks at a pod's volume: it names the later of two.
constexpr auto sourceKinds = std::to_array<SourceKind>({
    {"emptyDir"},
    {"hostPath", {"path"}},
    {"gitRepo"},
    {"gcePersistentDisk", {"pdName"}},
    {"awsElasticBlockStore", {"volumeID"}},
    {"secret"},
    {"nfs", {"server", "path"}},
    {"iscsi", {"targetPortal", "iqn"}},
    {"glusterfs", {"endpoints", "path"}},
    {"flocker"},
    {"persistentVolumeClaim"},
    {"rbd", {"monitors", "image"}},
    {"cinder", {"volumeID"}},
    {"cephfs", {"monitors"}},
    {"quobyte", {"registry", "volume"}},
    {"downwardAPI"},
    {"fc"},
    {"flexVolume", {"driver"}},
    {"configMap"},
    {"azureFile", {"secretName", "shareName"}},
    {"vsphereVolume", {"volumePath"}},
    {"photonPersistentDisk", {"pdID"}},
    {"portworxVolume", {"volumeID"}},
    {"azureDisk", {"diskName", "diskURI"}},
    {"local", {"path"}},
    {"storageos", {"volumeName"}},
    {"projected"},
    {"scaleIO", {"gateway", "system", "volumeName"}},
    {"csi", {"driver"}},
    {"ephemeral"},
    {"image"},
});

const SourceKind* kindOf(const Field& source) { return std::ranges::find(sourceKinds, source.key(), &SourceKind::key); }

bool isIscsiName(std::string_view name) {
  static const RE2 pattern(
      R"(iqn\.[0-9]{4}-[0-9]{2}\.[A-Za-z0-9.-]+:[^\s,;*&$|]+|eui.[A-Za-z0-9]{16}|naa.[A-Za-z0-9]{32})");
  return RE2::FullMatch(re2::StringPiece(name.data(), name.size()), pattern);
}

constexpr Format iscsiName{isIscsiName, std::string_view::npos, RuleId::invalidName, "an iSCSI name",
                           "write it like \"iqn.2024-01.com.example:disk1\""};

void checkIscsi(Checker& check, const Field& source, VolumeHolder holder) {
  for (const Field name : {source["iqn"], source["initiatorName"]}) {
    // No few fillers would tell which of these a variable could complete.
    if (!hasVariable(name.string()))
      check.text(name, iscsiName, name.key() == "iqn" ? Presence::optional : Presence::ifSet);
  }
  check.range(source["lun"], 0, 255);
  if (source["chapAuthDiscovery"].isTrue() || source["chapAuthSession"].isTrue()) {
    check.require(source["secretRef"], "name the Secret that holds the CHAP credentials");
  }
  if (holder == VolumeHolder::persistentVolume && source["secretRef"]) check.require(source["secretRef"]["name"]);
}

void checkAzureDisk(Checker& check, const Field& source) {
  check.oneOf(source["cachingMode"], {"None", "ReadOnly", "ReadWrite"}, Presence::ifSet);
  if (!check.oneOf(source["kind"], {"Shared", "Dedicated", "Managed"}, Presence::ifSet)) return;
  const std::string_view kind = textOr(source["kind"], "Shared");
  const std::string_view start = kind == "Managed" ? "/subscriptions/" : "https://";
  if (source["diskURI"].string().starts_with(start)) return;
  check.report(RuleId::invalidValue, source["diskURI"],
               fmt::format("the URI of a {} disk starts with {}", kind, quote(start)),
               "mend the URI, or set kind to fit it");
}

void checkFlexOptions(Checker& check, const Field& options) {
  for (const Field option : options.members()) {
    const std::string domain = "." + lowercase(option.key().substr(0, option.key().find('/')));
    if (check.isSent(option) && (domain.ends_with(".kubernetes.io") || domain.ends_with(".k8s.io"))) {
      check.report(RuleId::invalidName, option, "options under kubernetes.io and k8s.io are reserved",
                   "use the driver's own domain", Aim::key);
    }
  }
}

void checkCsi(Checker& check, const Field& source, VolumeHolder holder) {
  check.text(source["driver"], formats::driverName);
  if (holder == VolumeHolder::persistentVolume) check.require(source["volumeHandle"]);
  for (const std::string_view key :
       {"controllerPublishSecretRef", "controllerExpandSecretRef", "nodePublishSecretRef", "nodeExpandSecretRef"}) {
    if (!source[key]) continue;
    check.text(source[key]["name"], formats::subdomain, Presence::required);
    if (holder == VolumeHolder::persistentVolume)
      check.text(source[key]["namespace"], formats::dnsLabel, Presence::required);
  }
}

void checkQuobyte(Checker& check, const Field& source) {
  check.maxLength(source["tenant"], 64);
  if (!allParts(source["registry"].string(), ',', [](std::string_view part) { return contains(part, ":"); })) {
    check.report(RuleId::invalidValue, source["registry"], "each registry needs a host and a port",
                 "write it like \"registry:7861\"");
  }
}

}  // namespace

Field chosenVolumeSource(Checker& check, const Field& holder) {
  Field chosen;
  for (Field member : holder.members()) {
    if (!member || kindOf(member) == sourceKinds.end()) continue;
    if (!chosen) {
      chosen = member;
      continue;
    }
    if (kindOf(member) < kindOf(chosen)) std::swap(member, chosen);
    check.conflict(member, fmt::format("together with {}", chosen.key()), "keep one source for each volume");
  }
  return chosen;
}

void checkStorageSource(Checker& check, const Field& source, VolumeHolder holder) {
  const SourceKind* found = kindOf(source);
  if (found == sourceKinds.end()) return;
  for (const std::string_view key : found->required) {
    if (!key.empty()) check.require(source[key]);
  }
  const std::string_view kind = found->key;
  if (kind == "hostPath" || kind == "local") {
    check.text(source["path"], formats::pathWithoutBacksteps);
    check.oneOf(source["type"],
                {"Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket", "CharDevice", "BlockDevice"});
  } else if (kind == "nfs") {
    check.text(source["path"], formats::absolutePath);
  } else if (kind == "csi") {
    checkCsi(check, source, holder);
  } else if (kind == "gcePersistentDisk" || kind == "awsElasticBlockStore") {
    check.range(source["partition"], 0, 255);
  } else if (kind == "iscsi") {
    checkIscsi(check, source, holder);
  } else if (kind == "fc") {
    if (check.exactlyOne(source, {"wwids", "targetWWNs"}).key() == "targetWWNs")
      check.range(source["lun"], 0, 255, Presence::required);
  } else if (kind == "azureDisk") {
    checkAzureDisk(check, source);
  } else if (kind == "azureFile") {
    if (source["secretNamespace"]) check.require(source["secretNamespace"]);
  } else if (kind == "flexVolume") {
    checkFlexOptions(check, source["options"]);
  } else if (kind == "flocker") {
    check.exactlyOne(source, {"datasetName", "datasetUUID"});
    if (contains(source["datasetName"].string(), "/")) check.text(source["datasetName"], formats::pathSegment);
  } else if (kind == "glusterfs") {
    check.text(source["endpointsNamespace"], formats::dnsLabel, Presence::ifSet);
  } else if (kind == "quobyte") {
    checkQuobyte(check, source);
  } else if (kind == "cinder" || kind == "storageos") {
    check.text(source["volumeName"], formats::dnsLabel);
    check.text(source["volumeNamespace"], formats::dnsLabel);
    if (source["secretRef"]) check.require(source["secretRef"]["name"]);
    if (source["secretRef"] && holder == VolumeHolder::persistentVolume)
      check.require(source["secretRef"]["namespace"]);
  }
}

}  // namespace preroll::validate::server
