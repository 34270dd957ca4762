#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "manifest/identity.h"
#include "manifest/target.h"
#include "targets/options.h"

namespace preroll::targets {

/// Tells which targets go to the same cluster, from where they lie and what they hold. Two targets that both define
/// one object are rivals: they belong to different environments, and so does whatever lies nearer to each.
class Neighbours {
 public:
  /// Targets are known by their index in `changes`, which must outlive this.
  Neighbours(const std::vector<TargetChange>& changes, std::span<const TargetSpec> declared);

  /// Those of `candidates` that share the most folders with `target`, less any that lies nearer to one of its rivals.
  std::vector<std::size_t> nearest(std::size_t target, const std::set<std::size_t>& candidates);

 private:
  const std::set<std::size_t>& rivalsOf(std::size_t target);
  std::size_t sharedFolders(std::size_t a, std::size_t b) const;

  const std::vector<TargetChange>& changes_;
  std::vector<std::string> paths_;  ///< Absolute, with a final slash.
  std::unordered_map<Identity, std::vector<std::size_t>, Identity::Hash> holders_;
  std::map<std::size_t, std::set<std::size_t>> rivals_;
};

}  // namespace preroll::targets
