#include "manifest/variables.h"
#include "rules/rule.h"

namespace preroll::rules {

void nameTooLong(const Workload& workload, const Context& context, Warnings& warnings) {
  // A label's value has 63 characters, of which a dash and a 32-bit hash take up to 11.
  constexpr std::size_t longest = 52;
  const std::string_view name = workload.object->name;
  if (workload.kind != plan::WorkloadKind::statefulSet || name.size() <= longest || hasPlaceholder(name)) return;
  const Release* release = context.view.release();
  const bool mayBeShorter = release != nullptr && !release->isNamed && name.starts_with(release->name);
  if (mayBeShorter && name.size() - release->name.size() < longest) return;
  warnings.report(RuleId::nameTooLong, (*workload.object)["metadata"]["name"],
                  fmt::format("the name has {} characters, and the label controller-revision-hash adds up to 11 more: "
                              "the server refuses every pod whose label has over 63",
                              name.size()),
                  fmt::format("shorten the name to {} characters", longest));
}

}  // namespace preroll::rules
