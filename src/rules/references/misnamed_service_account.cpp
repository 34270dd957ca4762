#include <algorithm>

#include "manifest/variables.h"
#include "rules/reference.h"
#include "rules/rule.h"

namespace preroll::rules {

void misnamedServiceAccount(const Workload& workload, const Context& context, Warnings& warnings) {
  const Field written = accountOf(workload.pod());
  const std::string_view name = written.string();
  if (name.empty() || name == "default" || workload.superseded || !context.view.isWhole(workload.place)) return;
  if (hasPlaceholder(name) || isProvided({"ServiceAccount", {}, written}, *workload.entry, context)) return;
  // Where the account is known to be missing, pods-refused says so.
  const admission::Answer* answer = context.pods.answerFor(workload);
  if (answer != nullptr && answer->refusal() != nullptr) return;

  // An account often lives elsewhere. Only an idle one that was probably meant shows a fault.
  const std::span<const Entry* const> idle = context.names.idleAccountsAt(workload.place);
  for (const Entry* account : idle.first(std::min(idle.size(), maxSuggestionCandidates))) {
    const std::string_view own = account->object->name;
    const bool isAlike = contains(own, name) || contains(name, own) || closest(name, {&own, 1});
    if (hasPlaceholder(own) || (!isAlike && context.view.release() == nullptr)) continue;
    return warnings.report(
        RuleId::misnamedServiceAccount, written,
        fmt::format("there is no ServiceAccount {} here, while no pod uses {} ({}): unless the "
                    "cluster has the first, the server refuses every pod",
                    quote(name), quote(own), lineOf(*account, (*account->object)["metadata"]["name"])),
        "use one name in both places");
  }
}

}  // namespace preroll::rules
