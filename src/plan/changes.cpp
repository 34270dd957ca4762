#include "plan/changes.h"

#include <algorithm>

#include "api/config_data.h"
#include "plan/causes.h"
#include "plan/meaning.h"
#include "support/parallel.h"
#include "support/text.h"

namespace preroll::plan {
namespace {

using api::Fate;

/// What the server, a controller or an applier writes for itself.
bool isBookkeeping(const FieldPath& path) {
  constexpr PathLiteral fields[] = {"apiVersion"_path,
                                    "status"_path,
                                    "metadata.uid"_path,
                                    "metadata.namespace"_path,
                                    "metadata.resourceVersion"_path,
                                    "metadata.generation"_path,
                                    "metadata.creationTimestamp"_path,
                                    "metadata.managedFields"_path,
                                    "metadata.selfLink"_path,
                                    "metadata.name"_path};
  return std::ranges::any_of(fields, [&](PathLiteral field) { return path.isWithin(field); });
}

/// An applier or the server adds these marks to whatever the manifest says, so they never go.
bool isAddedMark(const api::Difference& difference) {
  const std::string_view key = difference.before.key();
  if (key == api::lastAppliedAnnotation) return true;
  return difference.path.isWithin("metadata"_path) && !difference.after &&
         (isAmong(key, {"deployment.kubernetes.io/revision", "deprecated.daemonset.template.generation",
                        "argocd.argoproj.io/tracking-id", "kustomize.toolkit.fluxcd.io/name",
                        "kustomize.toolkit.fluxcd.io/namespace"}) ||
          key.starts_with("meta.helm.sh/") ||
          (key == "app.kubernetes.io/managed-by" && difference.before.string() == "Helm"));
}

/// A pod template's long path says little.
FieldPath shortLabel(const FieldPath& label) {
  for (const PathLiteral podSpec : {"spec.template.spec"_path, "spec.jobTemplate.spec.template.spec"_path}) {
    if (label.isWithin(podSpec) && label != podSpec) return label.below(podSpec);
  }
  return label;
}

/// Only which parts differ, since a slip of indentation makes a key of a value.
std::vector<Cause> secretFields(const cluster::Entry& entry, std::span<const api::Difference> differences) {
  Object was = *entry.manifest;
  Object becomes = was;
  was.root = entry.handling.was;
  becomes.root = entry.handling.becomes;
  const bool hasSameContents = was.is("", "Secret") && api::contentsOf(was) == api::contentsOf(becomes);

  std::vector<Cause> causes;
  for (const api::Difference& difference : differences) {
    const std::string& path = difference.path.text();
    const std::string_view top = std::string_view(path).substr(0, path.find_first_of(".["));
    if (hasSameContents && isAmong(top, api::configSections)) continue;
    const std::string_view part = isAmong(top, {"metadata", "spec", "type", "immutable"}) ? top : "data";
    if (std::ranges::count(causes, part, &Cause::label) == 0)
      causes.push_back({FieldPath().member(part), std::string(part)});
  }
  return causes;
}

std::optional<ObjectAction> actionOn(const cluster::Entry& entry, bool hasFields, const cluster::View& before) {
  if (entry.rejected || entry.superseded || entry.handling.fate == Fate::skipped) return std::nullopt;
  if (entry.handling.fate == Fate::deleted) return ObjectAction::remove;
  if (entry.handling.fate == Fate::recreated) return ObjectAction::replace;
  if (entry.before != nullptr) return hasFields ? std::optional(ObjectAction::update) : std::nullopt;
  return before.mayLack(entry.manifest->kind) ? std::nullopt : std::optional(ObjectAction::create);
}

ObjectChange describe(const cluster::Entry& entry, ObjectAction action, std::vector<Cause> fields,
                      const Meanings& meanings) {
  ObjectChange change{.applier = entry.handling.applier,
                      .location = locationOf(*entry.manifest),
                      .object = entry.manifest->objectName(),
                      .action = action,
                      .fields = std::move(fields)};
  if (change.object.name.empty())
    change.object.name = std::string((*entry.manifest)["metadata"]["generateName"].string()) + '*';
  change.meaning = meanings.of(entry, change);
  return change;
}

}  // namespace

std::vector<Cause> changedFields(const cluster::Entry& entry) {
  const api::Handling& handling = entry.handling;
  const bool isNew = entry.before == nullptr && !handling.isHook;
  if (handling.was == nullptr || isNew || handling.fate == Fate::skipped || handling.fate == Fate::deleted) return {};
  std::vector<api::Difference> differences =
      api::differences(*handling.was, *handling.becomes, {}, api::Quantities::byValue);
  std::erase_if(differences,
                [](const api::Difference& found) { return isBookkeeping(found.path) || isAddedMark(found); });
  if (holdsSecret(*handling.was) || holdsSecret(*entry.manifest->root)) return secretFields(entry, differences);
  for (api::Difference& found : differences) found.label = shortLabel(found.label);
  return causesOf(std::move(differences), entry);
}

std::vector<ObjectChange> listChanges(const cluster::View& before, const cluster::View& after) {
  const Meanings meanings(after);
  const std::span<const cluster::Entry> entries = after.entries();
  std::vector<std::unique_ptr<ObjectChange>> found(entries.size());
  const auto examine = [&](std::size_t at) {
    std::vector<Cause> fields = changedFields(entries[at]);
    if (const auto action = actionOn(entries[at], !fields.empty(), before))
      found[at] = std::make_unique<ObjectChange>(describe(entries[at], *action, std::move(fields), meanings));
  };
  parallelFor(entries.size(), examine, cluster::objectsPerTask);

  std::vector<ObjectChange> changes;
  std::size_t reruns = 0;
  for (const api::Phase phase : {api::Phase::before, api::Phase::main, api::Phase::after}) {
    for (std::size_t at = 0; at < entries.size(); ++at) {
      if (!found[at] || entries[at].handling.phase != phase) continue;
      const api::Handling& handling = entries[at].handling;
      if (handling.isHook && handling.was != nullptr && handling.fate != Fate::deleted && found[at]->fields.empty())
        ++reruns;
      changes.push_back(std::move(*found[at]));
    }
  }
  for (const cluster::Entry& gone : before.entries()) {
    const Fate fate = gone.handling.fate;
    if (fate == Fate::deleted || fate == Fate::orphaned)
      changes.push_back(
          describe(gone, fate == Fate::deleted ? ObjectAction::remove : ObjectAction::orphan, {}, meanings));
  }
  // Hooks run with every upgrade, but nothing calls for one while all else stays the same.
  if (reruns == changes.size()) changes.clear();
  return changes;
}

}  // namespace preroll::plan
