#include "engine/schemas.h"

#include <algorithm>
#include <map>
#include <set>

#include "api/kinds.h"
#include "appliers/helm/release.h"
#include "support/failure.h"
#include "support/format.h"
#include "system/files.h"
#include "targets/discovery/walk.h"
#include "targets/neighbours.h"

namespace preroll::engine {

namespace {

/// The CRDs of one kind, by the index of the target that holds them.
using Definitions = std::multimap<std::size_t, const Object*>;

/// By group, then kind.
std::map<std::string_view, std::map<std::string_view, Definitions>> definitionsIn(
    const std::vector<TargetChange>& changes) {
  std::map<std::string_view, std::map<std::string_view, Definitions>> groups;
  for (std::size_t target = 0; target < changes.size(); ++target) {
    for (const Object& object : changes[target].after.objects) {
      if (!object.isCustomResourceDefinition() || object.version() != "v1") continue;
      const auto [group, kind] = api::GroupKind::definedBy(object);
      groups[group][kind].emplace(target, appliers::definitionInForce(&object, changes[target]));
    }
  }
  return groups;
}

/// The latest first, since the first schema of a kind counts most.
std::vector<const Object*> definitionsOf(std::string_view group, const api::KnownCluster& cluster) {
  std::vector<const Object*> found = cluster.find(api::kinds::definitions, api::Shelf(group));
  std::ranges::reverse(found);
  return found;
}

/// A declared target with a CRD and resources of its kind is an environment, and not one that installs CRDs for others.
bool keepsToItself(const Target& target, std::string_view group, std::string_view kind) {
  return target.declared && !target.isPart &&
         std::ranges::any_of(target.objects, [&](const Object& object) { return object.is(group, kind); });
}

}  // namespace

void addGivenSchemas(const config::Settings& settings, validate::CustomSchemas& given) {
  for (const std::string& path : settings.schemas) {
    const std::vector<std::string> files = targets::listDataFiles(path);
    if (files.empty()) throw Failure(fmt::format("--schema {}: no YAML or JSON file is there", path));
    for (const std::string& file : files) given.addFile(file, readFile);
  }
}

Schemas::Schemas(const config::Settings& settings, const std::vector<TargetChange>& changes,
                 const validate::CustomSchemas& given)
    : own_(changes.size()) {
  std::set<std::pair<const api::KnownCluster*, std::string_view>> groupsRead;
  for (std::size_t target = 0; target < changes.size(); ++target) {
    const validate::CustomSchemas* there = &given;
    if (const api::KnownCluster* around = changes[target].after.around.get()) {
      validate::CustomSchemas& schemas = around_.try_emplace(around, &given).first->second;
      for (const Object& object : changes[target].after.objects) {
        if (!groupsRead.emplace(around, object.group).second) continue;
        for (const Object* definition : definitionsOf(object.group, *around)) schemas.addDefinition(*definition);
      }
      there = &schemas;
    }
    const std::string& cluster = changes[target].after.cluster;
    if (!cluster.empty()) there = &clusters_.try_emplace(cluster, there).first->second;
    own_[target] = std::make_unique<validate::CustomSchemas>(there);
  }

  const auto groups = definitionsIn(changes);
  if (groups.empty()) return;

  for (const auto& [group, kinds] : groups) {
    for (const auto& [kind, definitions] : kinds) addToClusters(definitions, changes);
  }
  std::map<std::string_view, std::set<std::size_t>> users;
  for (std::size_t target = 0; target < changes.size(); ++target) {
    if (!changes[target].after.cluster.empty()) continue;
    for (const Object& object : changes[target].after.objects) {
      if (groups.contains(object.group)) users[object.group].insert(target);
    }
  }
  targets::Neighbours neighbours(changes, settings.load.targets);
  for (const auto& [group, targets] : users) {
    for (const auto& [kind, definitions] : groups.at(group)) {
      std::set<std::size_t> lenders;
      for (const auto& [holder, unused] : definitions) {
        const Target& lender = changes[holder].after;
        if (!lender.isTrial && lender.cluster.empty() && !keepsToItself(lender, group, kind)) lenders.insert(holder);
      }
      for (const std::size_t target : targets) {
        // What the cluster is said to have yields only to a CRD that the target itself will apply.
        const auto own = definitions.find(target);
        if ((own == definitions.end() || own->second->inCrdsFolder) && own_[target]->defines(group, kind)) continue;
        for (const std::size_t holder :
             definitions.contains(target) ? std::vector{target} : neighbours.nearest(target, lenders)) {
          for (auto [at, end] = definitions.equal_range(holder); at != end; ++at)
            own_[target]->addDefinition(*at->second);
        }
      }
    }
  }
}

void Schemas::addToClusters(const std::multimap<std::size_t, const Object*>& definitions,
                            const std::vector<TargetChange>& changes) {
  // A chart installs its crds/ only where nothing else has.
  for (const bool inCrdsFolder : {false, true}) {
    for (const auto& [holder, definition] : definitions) {
      const std::string& cluster = changes[holder].after.cluster;
      if (cluster.empty() || definition->inCrdsFolder != inCrdsFolder) continue;
      validate::CustomSchemas& schemas = clusters_.at(cluster);
      const auto [group, kind] = api::GroupKind::definedBy(*definition);
      if (!inCrdsFolder || !schemas.defines(group, kind)) schemas.addDefinition(*definition);
    }
  }
}

}  // namespace preroll::engine
