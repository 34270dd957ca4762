#pragma once

#include <map>
#include <mutex>
#include <set>

#include "cluster/view.h"

namespace preroll::rules {

/// What the objects of a target say of names that a reference fails to find. Most targets have no such reference, so
/// each answer is worked out when it is first needed. Safe to share between threads.
class Names {
 public:
  explicit Names(const cluster::View& view) : view_(view) {}

  /// Whether a custom resource mentions the name, so that its operator may make or use such an object.
  bool mayBeMadeByOperator(std::string_view name) const;

  /// Whether a container runs kubectl with both words, as a Job that adds a key to a Secret does.
  bool isScripted(std::string_view name, std::string_view key) const;

  bool hasGenerated() const { return !generated().empty(); }
  /// The ConfigMap or Secret, of any namespace, whose name is that one with kustomize's hash; or null.
  const cluster::Entry* generatedFrom(std::string_view kind, std::string_view name) const;

  /// The ServiceAccounts in that folder and namespace that nothing in the target uses.
  std::span<const cluster::Entry* const> idleAccountsAt(const cluster::Place& place) const;

 private:
  using Generated = std::map<std::pair<std::string_view, std::string_view>, const cluster::Entry*>;
  const Generated& generated() const;

  const cluster::View& view_;
  mutable std::once_flag hasMentions_;
  mutable std::set<std::string_view> mentions_;
  mutable std::once_flag hasScripts_;
  mutable std::vector<std::string> scripts_;
  mutable std::once_flag hasGenerated_;
  mutable Generated generated_;
  mutable std::once_flag hasIdleAccounts_;
  mutable std::map<cluster::Hash, std::vector<const cluster::Entry*>> idleAccounts_;
};

}  // namespace preroll::rules
