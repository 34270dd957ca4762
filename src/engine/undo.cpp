#include "engine/undo.h"

#include <algorithm>

#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::engine {
namespace {

/// Empty for a word that is none of kubectl's for a kind with a rollout history.
std::string_view kindCalled(std::string_view word) {
  constexpr std::pair<std::string_view, std::string_view> shortNames[] = {
      {"Deployment", "deploy"}, {"StatefulSet", "sts"}, {"DaemonSet", "ds"}};
  const std::string resource = lowercase(word.substr(0, word.ends_with(".apps") ? word.find('.') : word.size()));
  for (const auto& [kind, shortName] : shortNames) {
    if (resource == shortName || resource == lowercase(kind) || resource == lowercase(kind) + 's') return kind;
  }
  return {};
}

}  // namespace

std::vector<WorkloadName> workloadNamesIn(std::span<const std::string> arguments) {
  if (arguments.empty() || std::ranges::all_of(arguments, [](const std::string& path) { return exists(path); }))
    return {};
  std::vector<WorkloadName> names;
  if (const std::string_view kind = kindCalled(arguments.front()); !kind.empty()) {
    for (const std::string& name : arguments.subspan(1)) names.push_back({kind, name});
    return names;
  }
  for (const std::string& argument : arguments) {
    const std::vector<std::string_view> parts = split(argument, '/');
    if (parts.size() != 2 || kindCalled(parts[0]).empty()) return {};
    names.push_back({kindCalled(parts[0]), std::string(parts[1])});
  }
  return names;
}

std::vector<TargetChange> changesToUndo(const targets::Side& state, std::span<const WorkloadName> names) {
  const auto isCalled = [](const Object& object, const WorkloadName& name) {
    return object.is("apps", name.kind) && object.name == name.name;
  };
  std::vector<TargetChange> changes;
  for (const Target& target : state.targets) {
    std::erase_if(changes.emplace_back(TargetChange{target, target}).after.objects, [&](const Object& object) {
      return !names.empty() &&
             std::ranges::none_of(names, [&](const WorkloadName& name) { return isCalled(object, name); });
    });
  }
  for (const WorkloadName& name : names) {
    const auto hasIt = [&](const TargetChange& change) {
      return std::ranges::any_of(change.after.objects, [&](const Object& object) { return isCalled(object, name); });
    };
    if (std::ranges::none_of(changes, hasIt))
      throw Failure(
          fmt::format("--undo: there is no {} {}; check its name and --namespace", name.kind, quote(name.name)));
  }
  return changes;
}

}  // namespace preroll::engine
