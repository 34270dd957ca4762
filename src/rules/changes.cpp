#include "rules/changes.h"

#include <algorithm>
#include <array>

namespace preroll::rules {
namespace {

using cluster::combine;
using cluster::Hash;
using cluster::hashOf;

bool isDeleted(const cluster::Entry& entry) { return entry.handling.fate == api::Fate::deleted; }

/// Two digests, either of which a workload is likely to keep through a rename: of its selector, and of its containers.
std::array<Hash, 2> likenessOf(const cluster::Workload& workload) {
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

}  // namespace

Changes::Changes(const cluster::View& before, const cluster::View& after) : before_(before) {
  if (before.entries().empty()) return;
  deletesAny_ = std::ranges::any_of(before.entries(), isDeleted);
  std::vector<bool> stays(before.entries().size());
  for (const cluster::Entry& entry : after.entries()) {
    if (entry.before == nullptr) continue;
    stays[static_cast<std::size_t>(entry.before - before.entries().data())] = true;
  }
  for (std::size_t at = 0; at < stays.size() && before.isComplete(); ++at) {
    const cluster::Workload* gone = before.entries()[at].workload;
    if (stays[at] || gone == nullptr || !gone->kind || !after.isWhole(gone->place)) continue;
    for (const Hash likeness : likenessOf(*gone)) gone_.try_emplace(likeness, gone);
  }
}

bool Changes::deletes(const Object& old) const {
  const cluster::Entry* entry = before_.entryOf(&old);
  return entry != nullptr && isDeleted(*entry);
}

const cluster::Entry* Changes::deleted(const Reference& reference) const {
  const cluster::Entry* old = before_.find({hashOf(reference.ns)}, "", reference.kind, reference.name.string());
  return old != nullptr && isDeleted(*old) ? old : nullptr;
}

const cluster::Workload* Changes::renamedFrom(const cluster::Workload& workload) const {
  if (gone_.empty() || !workload.kind || workload.entry->before != nullptr) return nullptr;
  for (const Hash likeness : likenessOf(workload)) {
    if (const auto found = gone_.find(likeness); found != gone_.end()) return found->second;
  }
  return nullptr;
}

}  // namespace preroll::rules
