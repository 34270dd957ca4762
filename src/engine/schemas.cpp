#include "engine/schemas.h"

#include <algorithm>
#include <map>
#include <set>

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
      if (!validate::isCustomResourceDefinition(object)) continue;
      groups[object["spec"]["group"].string()][object["spec"]["names"]["kind"].string()].emplace(target, &object);
    }
  }
  return groups;
}

/// A declared target with a CRD and resources of its kind is an environment, and not one that installs CRDs for others.
bool keepsToItself(const Target& target, std::string_view group, std::string_view kind) {
  return target.declared && !target.isPart &&
         std::ranges::any_of(target.objects, [&](const Object& object) { return object.is(group, kind); });
}

}  // namespace

Schemas::Schemas(const config::Settings& settings, const std::vector<TargetChange>& changes) : own_(changes.size()) {
  for (const std::string& path : settings.schemas) {
    const std::vector<std::string> files = targets::listDataFiles(path);
    if (files.empty()) throw Failure(fmt::format("--schema {}: no YAML or JSON file is there", path));
    for (const std::string& file : files) given_.addFile(file, readFile);
  }
  const auto groups = definitionsIn(changes);
  if (groups.empty()) return;

  std::map<std::string_view, std::set<std::size_t>> users;
  for (std::size_t target = 0; target < changes.size(); ++target) {
    own_[target] = std::make_unique<validate::CustomSchemas>(&given_);
    for (const Object& object : changes[target].after.objects) {
      if (groups.contains(object.group)) users[object.group].insert(target);
    }
  }
  targets::Neighbours neighbours(changes, settings.load.targets);
  for (const auto& [group, targets] : users) {
    for (const auto& [kind, definitions] : groups.at(group)) {
      std::set<std::size_t> lenders;
      for (const auto& [holder, unused] : definitions) {
        if (!given_.defines(group, kind) && !keepsToItself(changes[holder].after, group, kind)) lenders.insert(holder);
      }
      for (const std::size_t target : targets) {
        for (const std::size_t holder :
             definitions.contains(target) ? std::vector{target} : neighbours.nearest(target, lenders)) {
          for (auto [at, end] = definitions.equal_range(holder); at != end; ++at)
            own_[target]->addDefinition(*at->second);
        }
      }
    }
  }
}

}  // namespace preroll::engine
