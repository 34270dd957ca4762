#include <map>
#include <set>

#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/server/kinds.h"
#include "validate/server/labels.h"
#include "validate/server/resources.h"
#include "validate/server/scheduling.h"
#include "validate/server/volume_sources.h"

namespace preroll::validate::server {
namespace {

void checkAccessModes(Checker& check, const Field& modes) {
  check.require(modes, "list one, such as ReadWriteOnce");
  check.eachOneOf(modes, {"ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod"});
  if (hasItem(modes, "ReadWriteOncePod") &&
      (hasItem(modes, "ReadWriteOnce") || hasItem(modes, "ReadOnlyMany") || hasItem(modes, "ReadWriteMany"))) {
    check.report(RuleId::conflictingFields, modes, "ReadWriteOncePod cannot be used with other access modes",
                 "list it alone, or remove it");
  }
}

/// What volumes and claims share.
void checkVolumeTraits(Checker& check, const Field& spec, const Field& size) {
  checkAccessModes(check, spec["accessModes"]);
  if (check.require(size, "give a size, such as 10Gi")) checkPositiveAmount(check, size);
  check.text(spec["storageClassName"], formats::subdomain);
  check.oneOf(spec["volumeMode"], {"Filesystem", "Block"}, Presence::ifSet);
  check.text(check.gated(spec["volumeAttributesClassName"], "VolumeAttributesClass"), formats::subdomain);
}

void checkDataSource(Checker& check, const Field& source) {
  if (!source) return;
  check.requireEach(source, {"kind", "name"});
  check.text(source["apiGroup"], formats::subdomain);
  if (!couldBeEqual(source["kind"].string(), "PersistentVolumeClaim") && !check.isSuspect(source["kind"])) {
    check.require(source["apiGroup"], "name the kind's API group, such as snapshot.storage.k8s.io");
  }
}

void checkDataSources(Checker& check, const Field& spec) {
  Field source = spec["dataSource"];
  const Field reference = spec["dataSourceRef"];
  // For a claim of its own, the server drops a lone dataSource of any other kind than these two.
  const std::string_view kind = source["kind"].string();
  const std::string_view group = source["apiGroup"].string();
  const bool isClassic = (kind == "PersistentVolumeClaim" && group.empty()) ||
                         (kind == "VolumeSnapshot" && group == "snapshot.storage.k8s.io");
  if (!reference && !isClassic && check.object().kind == "PersistentVolumeClaim") source = {};
  checkDataSource(check, source);
  checkDataSource(check, reference);
  if (!source || !reference || check.isSuspect(reference)) return;
  for (const std::string_view key : {"apiGroup", "kind", "name"}) {
    if (source[key].string() != reference[key].string())
      check.conflict(source, "with a different dataSourceRef", "keep only dataSourceRef");
  }
}

void checkParameters(Checker& check, const Field& parameters) {
  check.maxItems(parameters, 512);
  if (const Field unnamed = parameters[""]; check.isSent(unnamed)) {
    check.report(RuleId::invalidName, unnamed, "a parameter has an empty name", "name it, or remove it", Aim::key);
  }
}

void checkTopologies(Checker& check, const Field& terms) {
  // The order of keys and of values does not tell two terms apart.
  using Domain = std::map<std::string_view, std::set<std::string_view>>;
  std::set<Domain> seen;
  for (const Field term : terms.items()) {
    EntryIndex keys;
    Domain domain;
    const Field expressions = term["matchLabelExpressions"];
    for (const Field expression : expressions.items()) {
      check.uniqueText(keys, expression["key"], formats::labelKey, "the key");
      check.require(expression["values"]);
      check.uniqueItems(expression["values"], "the value");
      auto& values = domain[expression["key"].string()];
      for (const Field value : expression["values"].items()) values.insert(value.string());
    }
    if (!isFilled(expressions) || !seen.insert(std::move(domain)).second) {
      check.report(RuleId::duplicateEntry, expressions, "this term is empty, or repeats an earlier one", "remove it");
    }
  }
}

}  // namespace

void checkClaimSpec(Checker& check, const Field& spec) {
  if (!check.require(spec, "give it accessModes and resources.requests.storage")) return;
  checkVolumeTraits(check, spec, spec["resources"]["requests"]["storage"]);
  checkSelector(check, spec["selector"]);
  checkDataSources(check, spec);
}

void checkPersistentVolumeClaim(Checker& check) { checkClaimSpec(check, check.object()["spec"]); }

void checkPersistentVolume(Checker& check) {
  const Field spec = check.object()["spec"];
  if (!check.require(spec, "give it a capacity, accessModes and a source")) return;
  const Field source = chosenVolumeSource(check, spec);
  if (source) {
    checkStorageSource(check, source, VolumeHolder::persistentVolume);
  } else {
    check.report(RuleId::missingField, spec, "the volume has no source",
                 "add one, such as csi, nfs, local or hostPath");
  }
  for (const Field entry : spec["capacity"].members()) {
    if (entry.key() != "storage") check.forbid(entry, "in a volume's capacity", "give only storage");
  }
  checkVolumeTraits(check, spec, check.isSuspect(spec["capacity"]) ? spec["capacity"] : spec["capacity"]["storage"]);

  const Field reclaim = spec["persistentVolumeReclaimPolicy"];
  check.oneOf(reclaim, {"Retain", "Delete", "Recycle"});
  const std::string_view hostPath = spec["hostPath"]["path"].string();
  if (reclaim.string() == "Recycle" && hostPath.starts_with('/') &&
      hostPath.find_first_not_of("/.") == std::string_view::npos) {
    check.conflict(reclaim, "to recycle the host's root folder", "write \"Retain\"");
  }
  const Field affinity = spec["nodeAffinity"];
  if (source.key() == "local") check.require(affinity, "say which node has the local disk");
  if (affinity && check.require(affinity["required"])) checkNodeSelector(check, affinity["required"]);
  if (const Field attributes = check.gated(spec["volumeAttributesClassName"], "VolumeAttributesClass");
      attributes && check.require(attributes) && !spec["csi"]) {
    check.conflict(attributes, "without a csi source", "remove it");
  }
}

void checkStorageClass(Checker& check) {
  const Object& object = check.object();
  check.text(object["provisioner"], formats::provisionerName, Presence::required);
  checkParameters(check, object["parameters"]);
  check.oneOf(object["reclaimPolicy"], {"Delete", "Retain"});
  check.oneOf(object["volumeBindingMode"], {"Immediate", "WaitForFirstConsumer"}, Presence::ifSet);
  checkTopologies(check, object["allowedTopologies"]);
}

void checkVolumeAttributesClass(Checker& check) {
  const Field parameters = check.object()["parameters"];
  check.text(check.object()["driverName"], formats::provisionerName, Presence::required);
  checkParameters(check, parameters);
  if (!hasEntries(check, parameters))
    check.report(RuleId::missingField, parameters, "the class has no parameters", "add at least one");
}

void checkVolumeAttachment(Checker& check) {
  const Field spec = check.object()["spec"];
  check.text(spec["attacher"], formats::driverName, Presence::required);
  check.text(spec["nodeName"], formats::subdomain, Presence::required);
  check.exactlyOne(spec["source"], {"persistentVolumeName", "inlineVolumeSpec"});
  check.text(spec["source"]["persistentVolumeName"], formats::subdomain);
}

void checkCsiDriver(Checker& check) {
  const Field spec = check.object()["spec"];
  check.oneOf(spec["fsGroupPolicy"], {"ReadWriteOnceWithFSType", "File", "None"}, Presence::ifSet);
  check.eachOneOf(spec["volumeLifecycleModes"], {"Persistent", "Ephemeral"});
  check.range(check.gated(spec["nodeAllocatableUpdatePeriodSeconds"], "MutableCSINodeAllocatableCount"), 10, unbounded);
  EntryIndex audiences;
  for (const Field request : spec["tokenRequests"].items()) {
    check.unique(audiences, request["audience"], "the audience");
    check.range(request["expirationSeconds"], 600, std::int64_t{1} << 32);
  }
  if (!isFilled(spec["tokenRequests"])) {
    check.forbid(check.gated(spec["serviceAccountTokenInSecrets"], "CSIServiceAccountTokenSecrets"),
                 "without tokenRequests");
  }
}

void checkCsiStorageCapacity(Checker& check) {
  const Object& object = check.object();
  checkSelector(check, object["nodeTopology"]);
  check.text(object["storageClassName"], formats::subdomain, Presence::required);
  checkNotNegativeAmount(check, object["capacity"]);
}

}  // namespace preroll::validate::server
