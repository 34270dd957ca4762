#include "api/known_cluster.h"

#include "api/kinds.h"
#include "support/failure.h"
#include "support/format.h"

namespace preroll::api {
namespace {

bool isSnapshotFile(const Manifest& file) { return !file.documents.empty() && isSnapshot(*file.documents.front()); }

}  // namespace

void KnownCluster::addFile(const std::string& name, std::string text) {
  if (auto snapshot = Snapshot::open(name, text)) {
    readHeader(snapshot->header(), name);
    snapshots_.push_back(std::move(snapshot));
    return;
  }
  if (text.empty()) {
    losses_.push_back(diagnose(RuleId::uncheckedAdmission, {.file = name},
                               "this file of --cluster is empty, so admission was judged without it",
                               "check that the command that wrote it succeeded"));
    losses_.back().severity = Severity::warning;
    return;
  }
  Manifest manifest = parseManifest(name, std::move(text));
  requireReadable(manifest);
  // A formatter may have laid a snapshot out anew.
  if (isSnapshotFile(manifest)) {
    readHeader(*manifest.documents.front(), name);
  } else {
    std::ranges::copy_if(manifest.diagnostics, std::back_inserter(losses_), [](const Diagnostic& finding) {
      return finding.rule == RuleId::missingSeparator || finding.rule == RuleId::ignoredText;
    });
  }
  add(std::move(manifest));
}

void KnownCluster::add(Manifest manifest) {
  const Manifest& file = files_.emplace_back(std::move(manifest));
  index_.add(file.objects);
  const bool hasAllValues = !isSnapshotFile(file);
  for (const Object& object : file.objects) {
    if (hasAllValues || object.isCustomResourceDefinition()) whole_.push_back(&object);
  }
}

void KnownCluster::readHeader(const Field& header, const std::string& name) {
  if (header["formatVersion"].integer() != snapshotFormatVersion) {
    throw Failure(fmt::format(
        "--cluster {}: this preroll reads snapshots of format version {} only; upgrade it, or take the snapshot anew",
        name, snapshotFormatVersion));
  }
  version_ = header["kubernetesVersion"].string();
  if (header["nodeAutoscaler"].isTrue()) markNodeAutoscaler();
  for (const Field kind : header["listed"].items()) markListed(kind["kind"].string(), kind["namespace"].string());
  for (const Field kind : header["unknown"].items()) markUnread(kind.string());
}

std::vector<const Object*> KnownCluster::find(GroupKind kind, std::optional<Shelf> shelf) const {
  std::vector<const Object*> found;
  const auto take = [&](const std::vector<const Object*>& more) {
    found.insert(found.end(), more.begin(), more.end());
  };
  for (const auto& part : parts_) take(part->find(kind, shelf));
  for (const auto& snapshot : snapshots_) take(snapshot->find(kind, shelf));
  take(index_.find(kind, shelf));
  return found;
}

bool KnownCluster::hasAll(GroupKind kind, std::string_view ns) const {
  const std::string name(kind.kind);
  if (!parts_.empty()) return std::ranges::any_of(parts_, [&](const auto& part) { return part->hasAll(kind, ns); });
  if (unread_.contains(name)) return false;
  if (kind == kinds::namespaces)
    return index_.has(kind) || std::ranges::any_of(snapshots_, [&](const auto& one) { return one->has(kind); });
  // Each namespace has a ServiceAccount, unless the cluster does without them.
  const bool isListed =
      kind != kinds::serviceAccounts && (listed_.contains({name, ""}) || listed_.contains({name, std::string(ns)}));
  return isListed || !find(kind, Shelf(ns)).empty();
}

std::vector<const Object*> KnownCluster::wholeObjects() const {
  std::vector<const Object*> objects;
  for (const auto& part : parts_) std::ranges::copy(part->wholeObjects(), std::back_inserter(objects));
  for (const auto& snapshot : snapshots_)
    std::ranges::copy(snapshot->find(kinds::definitions, std::nullopt), std::back_inserter(objects));
  objects.insert(objects.end(), whole_.begin(), whole_.end());
  return objects;
}

std::set<std::string> KnownCluster::unreadKinds() const {
  std::set<std::string> kinds = unread_;
  for (const auto& part : parts_) kinds.merge(part->unreadKinds());
  return kinds;
}

bool KnownCluster::hasNodeAutoscaler() const {
  return hasNodeAutoscaler_ || std::ranges::any_of(parts_, &KnownCluster::hasNodeAutoscaler);
}

Diagnostics KnownCluster::losses() const {
  Diagnostics all = losses_;
  for (const auto& part : parts_) append(all, part->losses());
  return all;
}

}  // namespace preroll::api
