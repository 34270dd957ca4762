// Updates to claims, volumes, ConfigMaps and Secrets.

#include <algorithm>

#include "api/config_data.h"
#include "api/quantity.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"
#include "validate/update/update.h"

namespace preroll::validate {
namespace {

constexpr std::string_view replaceClaim = "put it back, or make a new claim and copy the data across";
constexpr std::string_view classAnnotation = "volume.beta.kubernetes.io/storage-class";

// A claim that a manifest describes is taken to be bound, at the size that it asked for.
void checkClaimSize(const api::Difference& change, const Update& update) {
  const Field status = update.before["status"];
  if (api::isLive(update.before) && status["phase"].string("Bound") != "Bound") {
    return update.refuse(change, "only a bound claim can be resized: delete this one and apply it again");
  }
  const auto was = api::Quantity::of(change.before);
  const auto is = api::Quantity::of(change.after);
  if (!was || !is || *is >= *was) return;
  const auto capacity = api::Quantity::of(status["capacity"]["storage"]);
  if (capacity && *is > *capacity && update.server.gate("RecoverVolumeExpansionFailure")) return;
  update.refuse(change.path, fmt::format("a claim cannot shrink from {} to {}", was->canonical(), is->canonical()),
                replaceClaim);
}

}  // namespace

void checkClaimUpdate(const Update& update) {
  const Field oldClass = update.before["metadata"]["annotations"][classAnnotation];
  for (const api::Difference& change : update.changes("spec"_path)) {
    const std::string_view key = change.after.key().empty() ? change.before.key() : change.after.key();
    const bool maySetOnce =
        change.path == "spec.volumeName"_path || (change.path == "spec.storageClassName"_path &&
                                                  oldClass.string(change.after.string()) == change.after.string());
    // The server copies each of these two into the other.
    const bool mirrored = change.path.text().starts_with("spec.dataSource") && !change.before &&
                          (update.before["spec"]["dataSource"] || update.before["spec"]["dataSourceRef"]);
    if (key == "storage" && change.path.text().starts_with("spec.resources.requests")) {
      checkClaimSize(change, update);
    } else if (key != "volumeAttributesClassName" && !(maySetOnce && !change.before) && !mirrored) {
      update.refuse(change, replaceClaim);
    }
  }
  const Field newClass = update.after["metadata"]["annotations"][classAnnotation];
  const bool moved = !newClass && update.after["spec"]["storageClassName"].string() == oldClass.string();
  if (oldClass.string() != newClass.string() && !moved) {
    update.refuse("metadata.annotations"_path, fmt::format("the annotation {} cannot change", classAnnotation),
                  replaceClaim);
  }
}

void checkVolumeUpdate(const Update& update) {
  constexpr std::string_view changeable[] = {"accessModes",  "capacity",         "claimRef",
                                             "mountOptions", "storageClassName", "persistentVolumeReclaimPolicy"};
  const Field was = update.before["spec"];
  for (const api::Difference& change : update.changes("spec"_path)) {
    const std::string_view field =
        std::string_view(change.label.text()).substr(0, change.label.text().find_first_of(".["));
    if (isAmong(field, changeable)) continue;
    if (field == "nodeAffinity" && (!was["nodeAffinity"] || update.server.gate("MutablePVNodeAffinity"))) continue;
    if (field == "nodeAffinity" && change.before.string().find("beta.kubernetes.io/") != std::string_view::npos)
      continue;
    if (field == "volumeAttributesClassName" && change.after) continue;
    if (change.label.text().starts_with("csi.controllerExpandSecretRef") && !was["csi"]["controllerExpandSecretRef"])
      continue;
    update.refuse(change, "put it back; or set the reclaim policy to Retain, delete the volume and apply it again");
  }
}

void checkDataUpdate(const Update& update) {
  if (!update.before["immutable"].isTrue()) return;
  const std::string help = fmt::format("give the {} a new name, and point its pods at that", update.after.kind);
  update.freeze("immutable"_path, help);
  const auto was = api::contentsOf(update.before);
  const auto is = api::contentsOf(update.after);
  const auto refuse = [&](std::string_view key, std::string_view what) {
    std::string_view holder = "data";
    for (const std::string_view section : {"binaryData", "stringData"}) {
      if (update.after[section][key]) holder = section;
    }
    const FieldPath path = FieldPath().member(holder).member(key);
    update.refuse(path, fmt::format("the {} is immutable, so {} cannot {}", update.after.kind, quote(key), what), help);
  };
  std::size_t room = limits::findingsPerObject;
  for (const auto& [key, bytes] : is) {
    const auto old = was.find(key);
    if (old != was.end() && old->second == bytes) continue;
    refuse(key, old == was.end() ? "be added" : "change");
    if (--room == 0) return;
  }
  for (const auto& [key, bytes] : was) {
    // What came in through stringData is stored under data, where no manifest's removal reaches it.
    if (is.contains(key) || update.before["stringData"][key]) continue;
    refuse(key, "be removed");
    if (--room == 0) return;
  }
}

}  // namespace preroll::validate
