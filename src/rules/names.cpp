#include "rules/names.h"

#include <algorithm>

#include "api/config_data.h"
#include "api/pod.h"
#include "rules/reference.h"
#include "support/text.h"

namespace preroll::rules {
namespace {

void addStrings(const Node& node, std::set<std::string_view>& strings) {
  if (node.isString()) strings.insert(node.text());
  for (const Node& child : node.children()) addStrings(child, strings);
}

/// Empty for a name that does not end in a hash of kustomize's: ten hexadecimal digits, five of which it respells.
std::string_view withoutHash(std::string_view name) {
  constexpr std::size_t digits = 10;
  const std::size_t dash = name.find_last_not_of("2456789bcdfghkmt");
  const bool isHashed = dash != std::string_view::npos && name[dash] == '-' && dash + 1 + digits == name.size();
  return isHashed ? name.substr(0, dash) : std::string_view();
}

}  // namespace

bool Names::mayBeMadeByOperator(std::string_view name) const {
  std::call_once(hasMentions_, [&] {
    for (const cluster::Entry& entry : view_.entries()) {
      const Object& object = *entry.object;
      if (isBuiltInGroup(object.group) || entry.workload != nullptr || !backendsOf(object).empty()) continue;
      if (object.kind.ends_with("Monitor") || object.kind == "PrometheusRule") continue;
      // A release makes what its values name, and reads what `valuesFrom` does.
      const Field part = object.kind == "HelmRelease" ? object["spec"]["values"] : Field(*object.root);
      if (part) addStrings(*part.node(), mentions_);
    }
  });
  return mentions_.contains(name);
}

bool Names::isScripted(std::string_view name, std::string_view key) const {
  constexpr std::size_t maxScripts = 256;  // Each is searched for each missing key.
  std::call_once(hasScripts_, [&] {
    for (const cluster::Workload& workload : view_.workloads()) {
      api::forEachContainer(workload.pod(), [&](const Field& container) {
        std::string script;
        for (const std::string_view part : {"command", "args"}) {
          for (const Node& word : container[part].items()) script.append(word.text()).push_back(' ');
        }
        if (contains(script, "kubectl ") && scripts_.size() < maxScripts) scripts_.push_back(std::move(script));
      });
    }
  });
  return std::ranges::any_of(
      scripts_, [&](const std::string& script) { return contains(script, name) && contains(script, key); });
}

const Names::Generated& Names::generated() const {
  std::call_once(hasGenerated_, [&] {
    for (const cluster::Entry& entry : view_.entries()) {
      const std::string_view plain = api::isConfig(*entry.object) ? withoutHash(entry.object->name) : "";
      if (!plain.empty()) generated_.try_emplace({entry.object->kind, plain}, &entry);
    }
  });
  return generated_;
}

const cluster::Entry* Names::generatedFrom(std::string_view kind, std::string_view name) const {
  const auto found = generated().find({kind, name});
  return found != generated().end() ? found->second : nullptr;
}

std::span<const cluster::Entry* const> Names::idleAccountsAt(const cluster::Place& place) const {
  std::call_once(hasIdleAccounts_, [&] {
    std::vector<const cluster::Entry*> accounts;
    for (const cluster::Entry& entry : view_.entries()) {
      if (entry.object->is("", "ServiceAccount") && entry.object->name != "default") accounts.push_back(&entry);
    }
    if (accounts.empty()) return;
    std::set<std::string_view> used;
    for (const cluster::Workload& workload : view_.workloads()) used.insert(accountOf(workload.pod()).string());
    for (const cluster::Entry* account : accounts) {
      if (!used.contains(account->object->name) && !mayBeMadeByOperator(account->object->name))
        idleAccounts_[account->place.within(cluster::Reach::folder)].push_back(account);
    }
  });
  const auto found = idleAccounts_.find(place.within(cluster::Reach::folder));
  return found != idleAccounts_.end() ? found->second : std::span<const cluster::Entry* const>();
}

}  // namespace preroll::rules
