#include <algorithm>

#include "api/pod.h"
#include "manifest/variables.h"
#include "rules/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {

void duplicateEnvName(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  const Node* written = api::podTemplateOf(*workload.entry->manifest);
  if (written == nullptr) return;
  thread_local std::vector<std::pair<std::string_view, const Node*>> names;
  // The manifest, since a merge stores only one of the two.
  forEachContainer(Field(*written)["spec"], [&](const Field& container) {
    names.clear();
    for (const Node& variable : container["env"].items())
      names.emplace_back(Field(variable)["name"].string(), &variable);
    std::ranges::sort(names);
    for (std::size_t at = 1; at < names.size(); ++at) {
      if (names[at].first != names[at - 1].first || hasPlaceholder(names[at].first)) continue;
      warnings.report(
          RuleId::duplicateEnvName, Field(*names[at].second)["name"],
          fmt::format("{} is already set at {}: the last value wins, and a later apply that removes one of "
                      "the two removes both",
                      quote(names[at].first), lineOf(*workload.entry, Field(*names[at - 1].second)["name"])),
          "keep one entry");
    }
  });
}

}  // namespace preroll::rules
