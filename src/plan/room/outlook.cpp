#include "plan/room/outlook.h"

#include <algorithm>

#include "cluster/nodes/node_filters.h"
#include "manifest/variables.h"
#include "plan/steps.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::plan {
namespace {

using model::Choice;
using model::Ending;
using Kind = model::Move::Kind;

bool isNamed(const Choice& choice) { return choice.pod.ordinal != model::PodRecord::noOrdinal; }

std::string_view nodeOf(const Choice& choice, const Room& room) {
  return room.placement()->nodes().neighbours().nodes[choice.pod.node].name;
}

/// `alike` is how many pods were taken to run on that node.
std::string choiceAsText(const Choice& choice, Count alike, const Room& room) {
  const WorkloadState& current = room.current();
  const std::string_view node = nodeOf(choice, room);
  const std::string_view age = choice.pod.podTemplate == current.spec.podTemplate ? "new" : "old";
  const std::string name = isNamed(choice) ? fmt::format("{}-{}", current.stored.name, choice.pod.ordinal) : "";
  if (choice.kind == Kind::assume)
    return fmt::format("{} {} on {} now", name.empty() ? fmt::format("{} of its pods", alike) : name,
                       alike == 1 ? "runs" : "run", node);
  if (choice.kind == Kind::remove) return fmt::format("the next {} pod to go is on {}", age, node);
  const std::string pod = !name.empty()        ? "the new " + name
                          : choice.number == 1 ? fmt::format("the first {} pod", age)
                                               : fmt::format("{} pod {}", age, choice.number);
  return fmt::format("{} lands on {}", pod, node);
}

std::string conditionOf(const model::Path& path, const Room& room) {
  constexpr std::size_t mostShown = 6;
  if (path.choices.empty()) return "if its pods start in an unlucky order";
  std::vector<std::string> parts;
  for (auto choice = path.choices.begin(); choice != path.choices.end(); ++choice) {
    if (parts.size() == mostShown) {
      parts.push_back(counted(path.choices.end() - choice, "more choice goes", "more choices go") + " badly");
      break;
    }
    const auto isAlike = [&](const Choice& other) {
      return other.kind == Kind::assume && choice->kind == Kind::assume && !isNamed(other) &&
             other.pod.node == choice->pod.node;
    };
    const auto removesAlike = [&](const Choice& one) {
      return one.kind == Kind::remove && one.pod.podTemplate == choice->pod.podTemplate;
    };
    if (choice != path.choices.begin() && removesAlike(*choice) && removesAlike(choice[-1]))
      parts.push_back(fmt::format("the one after it is on {}", nodeOf(*choice, room)));
    else if (std::none_of(path.choices.begin(), choice, isAlike))
      parts.push_back(choiceAsText(*choice, std::max<Count>(1, std::ranges::count_if(path.choices, isAlike)), room));
  }
  return "if " + listed(parts);
}

bool hasUnknownTerms(const Field& podSpec) {
  return std::ranges::any_of(
      std::array{"nodeName", "nodeSelector", "affinity", "tolerations", "topologySpreadConstraints"},
      [&](std::string_view key) { return podSpec[key] && hasVariable(toJson(*podSpec[key].node())); });
}

/// Whether all the nodes that the pod selects are tainted, as where a webhook lets each team onto its own.
bool lacksOnlyToleration(const WorkloadNodes& nodes, model::TemplateId id) {
  bool isAnySelected = false;
  for (model::NodeId node = 0; node < nodes.model().count(); ++node) {
    const model::Filter filter = nodes.model().needs[id].byNode[node];
    if (filter > model::Filter::nodeAffinity) return false;
    isAnySelected = isAnySelected || (filter == model::Filter::taint &&
                                      cluster::selectsNode(nodes.podSpecOf(id), nodes.neighbours().nodes[node]));
  }
  return isAnySelected;
}

/// What is not in the model, and could still get the pod a node.
std::vector<std::string> waysOut(const Room& room, const Stall& stall, Ending ending) {
  const Placement& placement = *room.placement();
  const WorkloadState& current = room.current();
  const Site& site = room.site();
  const Field pod = placement.nodes().podSpecOf(current.spec.podTemplate);
  std::vector<std::string> ways;
  if (stall.limit == LimitKind::quota || stall.limit == LimitKind::admission || !stall.limit) return ways;

  const Room freed(room.given(), site, {.roomIsFreed = true});
  if (const auto& some = freed.placement()->nodes().waysToFreeRoom(); !some.empty()) {
    const Ending then = freed.placement()->prospect(current.spec, freed.limits().constraints()).ending;
    if (ending == Ending::stalls ? then != Ending::stalls : then == Ending::completes) ways = some;
  }
  const auto isOutranked = [&](model::TemplateId id) {
    return priorityOf(placement.nodes().podSpecOf(id), site.surroundings()) < priorityOf(pod, site.surroundings());
  };
  if (mayPreempt(pod) && std::ranges::any_of(current.templatesInUse(), isOutranked) &&
      std::ranges::count(ways, byPreemption) == 0)
    ways.emplace_back(byPreemption);
  const bool needsAnyNode =
      current.spec.kind != WorkloadKind::daemonSet && stall.limit != LimitKind::claim && !pod["nodeName"];
  if (needsAnyNode && site.nodes()->hasAutoscaler()) ways.emplace_back("the node autoscaler adds a node");
  if (const std::string_view name = pod["schedulerName"].string("default-scheduler"); name != "default-scheduler")
    ways.push_back(fmt::format("scheduler {} has other rules", quote(name)));
  const admission::Answer* answer =
      site.entry.workload != nullptr ? site.pods.answerFor(*site.entry.workload) : nullptr;
  if (answer != nullptr && !answer->mutator.empty() && lacksOnlyToleration(placement.nodes(), current.spec.podTemplate))
    ways.push_back(answer->mutator + " adds a toleration");
  if (hasUnknownTerms(pod)) ways.emplace_back("its variables have values that fit");
  if (std::ranges::count(placement.start().pods, model::otherNode, &model::PodRecord::node) > 0)
    ways.emplace_back("there is room on the other nodes that its pods run on");
  return ways;
}

}  // namespace

Stall stallAfter(const model::Path& path, const Room& room) {
  Stall stall = room.stallIn(path.end).value_or(Stall{"pods that are failing now stay unavailable", std::nullopt});
  model::Events events = path.events;
  std::vector<Step> steps;
  appendSteps(room.current().spec, events, steps);
  stall.step = lastStepNumber(steps);
  stall.available = path.end.state.totals().available;
  return stall;
}

Outlook outlookOf(const Room& room) {
  model::Prospect prospect = room.placement()->prospect(room.current().spec, room.limits().constraints());
  if (prospect.ending == Ending::completes) return {};
  if (!prospect.stall) return {.possibleStall = PossibleStall{}};
  const Stall stall = stallAfter(*prospect.stall, room);
  const std::vector<std::string> ways = waysOut(room, stall, prospect.ending);
  if (prospect.ending == Ending::stalls && ways.empty()) return {.certainStall = std::move(prospect.stall)};

  std::vector<std::string> conditions;
  if (prospect.ending == Ending::depends) conditions.push_back(conditionOf(*prospect.stall, room));
  if (prospect.ending == Ending::undecided)
    conditions.emplace_back("in each order that was tried, though there are too many to try them all");
  if (!ways.empty()) conditions.push_back("unless " + listed(ways, "or"));
  return {.possibleStall = PossibleStall{joined(conditions, ", and "), stall}};
}

}  // namespace preroll::plan
