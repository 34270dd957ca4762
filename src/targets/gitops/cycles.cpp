#include "targets/gitops/cycles.h"

#include <algorithm>

#include "manifest/findings.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"

namespace preroll::targets::gitops {
namespace {

using Task = Follower::Task;

/// Searches `dependsOn` depth first, and meets each ring once.
class DeadlockSearch {
 public:
  DeadlockSearch(const std::deque<Task>& tasks, Diagnostics& diagnostics) : diagnostics_(diagnostics) {
    for (const Task& task : tasks)
      byName_.emplace(Key{task.start->root->name, task.object.kind, task.object.effectiveNamespace(), task.object.name},
                      &task);
  }

  void visit(const Task& task) {
    if (trail_.size() > limits::nestingDepth || !visited_.insert(&task).second) return;
    trail_.push_back(&task);
    for (const Field need : task.object["spec"]["dependsOn"].items()) {
      const auto found =
          byName_.find({task.start->root->name, task.object.kind,
                        need["namespace"].string(task.object.effectiveNamespace()), need["name"].string()});
      if (found == byName_.end()) continue;
      std::string ring;
      for (auto at = std::ranges::find(trail_, found->second); at != trail_.end(); ++at)
        ring.append((*at)->object.name).append(" → ");
      if (ring.empty()) {
        visit(*found->second);
        continue;
      }
      Findings(task.object, diagnostics_)
          .report(RuleId::targetCycle, need["name"],
                  fmt::format("dependsOn forms a cycle, so Flux applies none of these: {}{}", ring,
                              found->second->object.name),
                  "drop one of the dependencies");
    }
    trail_.pop_back();
  }

 private:
  using Key = std::tuple<std::string_view, std::string_view, std::string_view, std::string_view>;

  Diagnostics& diagnostics_;
  std::map<Key, const Task*> byName_;
  std::set<const Task*> visited_;
  std::vector<const Task*> trail_;
};

}  // namespace

void reportCycle(const Object& object, const Task& defined, const Task* holder, Diagnostics& diagnostics) {
  if (holder == &defined) return;
  std::string chain = object.objectName().text();
  for (; holder != nullptr; holder = holder->parent) {
    chain.insert(0, holder->object.objectName().text() + " → ");
    if (holder != &defined) continue;
    return Findings(object, diagnostics)
        .report(RuleId::targetCycle, object["metadata"]["name"], "these targets apply each other in a cycle: " + chain,
                "let only one of them apply the other; each was followed once");
  }
}

std::string reasonToStopAt(const Object& definer, const Task* parent) {
  // One chart may well make the Applications of two or three levels.
  constexpr std::size_t mostRepeats = 3;
  const std::vector<std::string_view> paths = pathsNamedBy(definer);
  std::size_t depth = 0;
  std::size_t repeats = 0;
  for (; parent != nullptr; parent = parent->parent) {
    ++depth;
    if (!paths.empty() && parent->object.kind == definer.kind && pathsNamedBy(parent->object) == paths) ++repeats;
  }
  if (repeats >= mostRepeats)
    return fmt::format("{} leads to itself in a cycle, under a new name each time, past the limit of {} rounds",
                       quote(paths.front()), mostRepeats);
  return depth < limits::targetDepth
             ? ""
             : fmt::format("targets lead to targets more deeply than the limit of {}", limits::targetDepth);
}

void reportDeadlocks(const std::deque<Task>& tasks, Diagnostics& diagnostics) {
  DeadlockSearch search(tasks, diagnostics);
  for (const Task& task : tasks) search.visit(task);
}

}  // namespace preroll::targets::gitops
