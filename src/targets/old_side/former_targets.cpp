#include "targets/old_side/former_targets.h"

#include <array>
#include <map>

namespace preroll::targets {

FormerTargets matchTargets(std::vector<TargetSpec> former, const std::vector<TargetSpec>& current) {
  using KeyOf = std::string (*)(const TargetSpec&);
  constexpr std::array<KeyOf, 4> keys = {
      [](const TargetSpec& target) { return target.name; },
      [](const TargetSpec& target) {
        std::string key = target.path;
        for (const std::string& values : target.values) key += '\n' + values;
        return key;
      },
      [](const TargetSpec& target) { return target.path + '\n' + target.ns; },
      [](const TargetSpec& target) { return target.path; },
  };
  FormerTargets result;
  result.matched.resize(current.size());
  for (const KeyOf keyOf : keys) {
    std::multimap<std::string, std::size_t> single;
    for (std::size_t index = 0; index < current.size(); ++index) {
      if (!result.matched[index]) single.emplace(keyOf(current[index]), index);
    }
    std::erase_if(former, [&](const TargetSpec& target) {
      const auto [first, last] = single.equal_range(keyOf(target));
      if (first == last) return false;
      result.matched[single.extract(first).mapped()] = target;
      return true;
    });
  }
  result.dropped = std::move(former);
  return result;
}

}  // namespace preroll::targets
