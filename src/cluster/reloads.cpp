// Which ConfigMaps and Secrets change, and which workloads ask Reloader to restart their pods when they do.

#include <re2/re2.h>

#include <algorithm>

#include "api/config_data.h"
#include "api/stored.h"
#include "cluster/view.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::cluster {
namespace {

std::vector<std::string_view> keysThatDiffer(const Object& before, const Object& after) {
  if (sameValue(*before.root, *after.root)) return {};
  auto oldValues = api::contentsOf(before);
  std::vector<std::string_view> keys;
  for (const auto& [key, value] : api::contentsOf(after)) {
    const auto old = oldValues.extract(key);
    if (old.empty() || old.mapped() != value) keys.push_back(key);
  }
  // A cluster's copy also has the keys that others wrote, which an apply leaves alone.
  if (!api::isLive(before)) {
    for (const auto& [key, value] : oldValues) keys.push_back(key);
  }
  std::ranges::sort(keys);
  return keys;
}

/// What a workload asks of Reloader about ConfigMaps, or about Secrets.
class ReloadRequest {
 public:
  ReloadRequest(const Workload& workload, std::string_view kind)
      : workload_(workload),
        listKey_(lowercase(kind) + ".reloader.stakater.com/reload"),
        kindAutoKey_(lowercase(kind) + ".reloader.stakater.com/auto"),
        annotations_((*workload.object)["metadata"]["annotations"]),
        excluded_(annotations_[lowercase(kind) + "s.exclude.reloader.stakater.com/reload"].string()) {
    if (!isMade()) annotations_ = workload.podMetadata()["annotations"];
  }

  bool isMade() const {
    return annotations_[listKey_] || annotations_[kindAutoKey_] || annotations_[autoKey] || annotations_[searchKey];
  }

  bool covers(const Object& config) const {
    const auto isNamed = [&](std::string_view name) { return trimmed(name) == config.name; };
    if (config.annotation("reloader.stakater.com/ignore").string() == "true" ||
        std::ranges::any_of(split(excluded_, ','), isNamed))
      return false;

    const auto matches = [&](std::string_view pattern) {
      return !pattern.empty() &&
             RE2::PartialMatch(std::string(config.name), RE2(fmt::format("^{}$", trimmed(pattern)), RE2::Quiet));
    };
    if (std::ranges::any_of(split(annotations_[listKey_].string(), ','), matches)) return true;

    const bool isFound = annotations_[searchKey].string() == "true" &&
                         config.annotation("reloader.stakater.com/match").string() == "true";
    const auto isUse = [&](const api::ConfigReference& use) {
      return use.kind == config.kind && use.name.string() == config.name;
    };
    return (isFound || isOn(autoKey) || isOn(kindAutoKey_)) &&
           std::ranges::any_of(api::configReferences(workload_.pod()), isUse);
  }

 private:
  static constexpr std::string_view autoKey = "reloader.stakater.com/auto";
  static constexpr std::string_view searchKey = "reloader.stakater.com/search";

  bool isOn(std::string_view key) const {
    return isAmong(annotations_[key].string(), {"true", "True", "TRUE", "t", "T", "1"});
  }

  const Workload& workload_;
  std::string listKey_;
  std::string kindAutoKey_;
  Field annotations_;
  std::string_view excluded_;
};

}  // namespace

void View::linkReloads() {
  for (const Entry& entry : entries_) {
    const bool isWritten = entry.handling.fate == api::Fate::applied || entry.handling.fate == api::Fate::recreated;
    if (entry.before == nullptr || entry.rejected || !isWritten || !api::isConfig(*entry.manifest)) continue;
    std::vector<std::string_view> keys = keysThatDiffer(*entry.before->manifest, *entry.manifest);
    if (!keys.empty()) changedConfigs_[&entry] = std::move(keys);
  }
  std::vector<const Entry*> changed;
  changed.reserve(changedConfigs_.size());
  for (const auto& [config, keys] : changedConfigs_) changed.push_back(config);
  for (const ConfigChange& change :
       target_.nearby ? std::span(target_.nearby->configs) : std::span<const ConfigChange>()) {
    if (keysThatDiffer(change.before, change.after).empty()) continue;
    changed.push_back(&nearbyConfigs_.emplace_back(Entry{.manifest = &change.after, .object = &change.after}));
  }
  if (changed.empty()) return;

  for (Workload& workload : workloads_) {
    if (workload.entry->before == nullptr || workload.kind == WorkloadKind::replicaSet ||
        !(workload.kind || workload.custom))
      continue;
    for (const std::string_view kind : {"ConfigMap", "Secret"}) {
      const ReloadRequest request(workload, kind);
      if (!request.isMade()) continue;
      for (const Entry* config : changed) {
        const bool isNear = config->object->kind == kind &&
                            config->object->effectiveNamespace() == workload.object->effectiveNamespace() &&
                            !config->superseded;
        if (workload.reloadedBy == nullptr && isNear && request.covers(*config->object)) workload.reloadedBy = config;
      }
    }
  }
}

}  // namespace preroll::cluster
