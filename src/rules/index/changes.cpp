#include "rules/index/changes.h"

#include <algorithm>
#include <array>

#include "api/stored.h"
#include "rules/index/pod_spec.h"

namespace preroll::rules {
namespace {

/// Two digests, either of which a workload is likely to keep through a rename: of its selector, and of its containers.
std::array<Hash, 2> likenessOf(const Workload& workload) {
  Hash selector = 0;
  const Field written = workload.spec()["selector"];
  for (const Node& label : written["matchLabels"].members()) {
    selector += combine(hashOf(label.key()), hashOf(label.text()));
  }
  if (const Field expressions = written["matchExpressions"]) selector += hashOf(toJson(*expressions.node()));
  Hash containers = 0;
  for (const Field container : workload.pod()["containers"].items()) {
    containers = combine(containers, hashOf(container["image"].string()));
    for (const std::string_view part : {"command", "args"}) {
      for (const Node& word : container[part].items()) containers = combine(containers, hashOf(word.text()));
    }
  }
  return {combine(workload.place.ns, selector), combine(workload.place.ns, containers)};
}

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

}  // namespace

std::vector<Entry> entriesFor(const Target& target) {
  std::vector<Entry> entries;
  entries.reserve(target.objects.size());
  for (const Object& object : target.objects) entries.push_back({&object});
  return entries;
}

Changes::Changes(const Target& before, const Index& after, std::span<const plan::Pair> pairs,
                 const plan::Options& options)
    : before_(before, entriesFor(before), options) {
  if (before.objects.empty()) return;
  for (const plan::Pair& pair : pairs) {
    const Entry* old = before_.entryOf(pair.before);
    if (old == nullptr) continue;
    if (pair.after == nullptr) {
      const Workload* gone = old->workload;
      if (gone == nullptr || !gone->kind || !before.complete || !after.isWhole(gone->place)) continue;
      for (const Hash likeness : likenessOf(*gone)) gone_.try_emplace(likeness, gone);
      continue;
    }
    oldEntries_[pair.after] = old;
    if (pair.rejected || !isConfig(*pair.after)) continue;
    std::vector<std::string_view> keys = keysThatDiffer(*pair.before, *pair.after);
    if (!keys.empty()) changedKeys_[pair.after] = std::move(keys);
  }
}

const Entry* Changes::before(const Object& object) const {
  const auto found = oldEntries_.find(&object);
  return found != oldEntries_.end() ? found->second : nullptr;
}

const Workload* Changes::before(const Workload& workload) const {
  const Entry* entry = before(*workload.object);
  return entry != nullptr ? entry->workload : nullptr;
}

const Workload* Changes::renamedFrom(const Workload& workload) const {
  if (gone_.empty() || !workload.kind || before(*workload.object) != nullptr) return nullptr;
  for (const Hash likeness : likenessOf(workload)) {
    if (const auto found = gone_.find(likeness); found != gone_.end()) return found->second;
  }
  return nullptr;
}

std::span<const std::string_view> Changes::changedKeys(const Object& config) const {
  const auto found = changedKeys_.find(&config);
  if (found == changedKeys_.end()) return {};
  return found->second;
}

}  // namespace preroll::rules
