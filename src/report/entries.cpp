#include "report/entries.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "report/formats.h"
#include "report/plan_report.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"

namespace preroll::report {
namespace {

/// Joins the entries whose first members have the same key, and keeps their order. An empty key joins nothing.
template <typename Item, typename KeyOf>
std::vector<std::vector<const Item*>> joined(std::vector<std::vector<const Item*>> entries, const KeyOf& keyOf) {
  std::vector<std::vector<const Item*>> result;
  std::unordered_map<std::string, std::size_t> byKey;
  for (std::vector<const Item*>& entry : entries) {
    const auto [known, isFirst] = byKey.try_emplace(keyOf(*entry.front()), result.size());
    if (isFirst || known->first.empty()) {
      result.push_back(std::move(entry));
    } else {
      result[known->second].insert(result[known->second].end(), entry.begin(), entry.end());
    }
  }
  return result;
}

std::string valuesOf(std::span<const plan::Cause> causes) {
  std::string key;
  for (const plan::Cause& cause : causes)
    key += fmt::format("\n{}\n{}\n{}\n{}", cause.label, cause.from.value_or("\t"), cause.to.value_or("\t"),
                       cause.isVolatile);
  return key;
}

/// Causes are the same if they have the same values, or else if the same lines of a shared source give them.
template <typename Item, typename ShapeOf, typename CausesOf>
std::vector<std::vector<const Item*>> joinedByCause(std::vector<std::vector<const Item*>> entries,
                                                    const ShapeOf& shapeOf, const CausesOf& causesOf) {
  entries = joined(std::move(entries), [&](const Item& item) { return shapeOf(item) + valuesOf(causesOf(item)); });
  return joined(std::move(entries), [&](const Item& item) {
    std::string lines;
    for (const plan::Cause& cause : causesOf(item)) {
      if (!cause.location || cause.location->position.line == 0) return std::string();
      lines += fmt::format("\n{}\n{}:{}", cause.field.text(), cause.location->file, cause.location->position.line);
    }
    return lines.empty() ? lines : shapeOf(item) + lines;
  });
}

std::string shapeOfPlan(const plan::Plan& plan) {
  const plan::Strategy& strategy = plan.change.strategy;
  const plan::Forecast& forecast = plan.forecast;
  return fmt::format("{} {} {} {} {} {} {} {} {} {}\n{}\n{}", plan.object.kind, name(plan.applier), verdictOf(plan),
                     static_cast<int>(strategy.type), strategy.maxSurge, strategy.maxUnavailable, strategy.parallel,
                     forecast.steps.size(), forecast.ifNewPodsFail.available, forecast.blockingPod,
                     plan.change.reloadedBy ? plan.change.reloadedBy->text() : "", remediationOf(plan));
}

template <typename Item>
Subjects subjectsAmong(const std::vector<const Item*>& items) {
  std::array<std::set<std::string>, 3> all;
  for (const Item* item : items) {
    const ObjectName& object = item->object;
    all[0].insert(cutShort(object.ns.empty() ? object.name : object.ns + '/' + object.name, limits::nameBytes));
    all[1].insert(item->cluster.empty() ? item->target : item->cluster);
    all[2].insert(item->target);
  }
  const auto list = [&](std::size_t which) { return std::vector(all[which].begin(), all[which].end()); };
  return {items.front()->object.kind, items.size(), list(0), list(1), list(2)};
}

std::string pluralOf(const std::string& kind) {
  if (kind.ends_with("ss") || kind.ends_with('x')) return kind + "es";
  if (kind.ends_with('y') && !kind.ends_with("ay") && !kind.ends_with("ey"))
    return kind.substr(0, kind.size() - 1) + "ies";
  return kind.ends_with('s') ? kind : kind + 's';
}

}  // namespace

std::vector<PlanEntry> planEntries(const Report& report) {
  std::vector<PlanEntry> entries;
  for (const plan::Plan& plan : report.plans) {
    if (!isUnchanged(plan) && !plan.change.isRefusedAsBefore) entries.push_back({&plan});
  }
  entries = joinedByCause(std::move(entries), shapeOfPlan,
                          [](const plan::Plan& plan) { return std::span(plan.change.causes); });
  const auto timeOf = [](const plan::Plan* plan) { return plan->forecast.timing ? plan->forecast.timing->total : 0; };
  for (PlanEntry& entry : entries) std::iter_swap(entry.begin(), std::ranges::max_element(entry, {}, timeOf));
  // A rollout that is already under way is the first thing to know.
  std::ranges::stable_sort(entries, {}, [](const PlanEntry& entry) {
    return std::pair(!entry.front()->underWay, harmOf(*entry.front()) == Harm::none);
  });
  return entries;
}

std::vector<ChangeEntry> changeEntries(const Report& report) {
  std::map<std::pair<std::string_view, std::string>, std::size_t> causesTold;
  for (const plan::Plan& plan : report.plans) {
    if (!isUnchanged(plan)) causesTold[{plan.target, plan.object.text()}] = plan.change.causes.size();
  }
  std::vector<ChangeEntry> entries;
  for (const plan::ObjectChange& change :
       report.changes ? std::span(*report.changes) : std::span<const plan::ObjectChange>()) {
    const auto told = causesTold.find({change.target, change.object.text()});
    const auto isOfPods = [](const plan::Cause& cause) { return cause.field.isWithin("spec.template"_path); };
    const bool isTold = told != causesTold.end() && change.action == plan::ObjectAction::update &&
                        change.meaning.empty() && told->second == change.fields.size() &&
                        std::ranges::all_of(change.fields, isOfPods);
    if (!isTold) entries.push_back({&change});
  }
  const auto shapeOf = [](const plan::ObjectChange& change) {
    return fmt::format("{} {} {} {}", static_cast<int>(change.action), name(change.applier), change.object.kind,
                       change.meaning);
  };
  entries = joinedByCause(std::move(entries), shapeOf,
                          [](const plan::ObjectChange& change) { return std::span(change.fields); });
  const auto fieldsOf = [&](const plan::ObjectChange& change) {
    std::string key = shapeOf(change);
    for (const plan::Cause& field : change.fields) key += '\n' + field.label;
    return key;
  };
  std::unordered_map<std::string, std::size_t> alike;
  for (const ChangeEntry& entry : entries) ++alike[fieldsOf(*entry.front())];
  return joined(std::move(entries), [&](const plan::ObjectChange& change) {
    return alike[fieldsOf(change)] > fewObjects ? fieldsOf(change) : "";
  });
}

std::vector<FindingEntry> findingEntries(const Report& report, const Style& style) {
  std::vector<FindingEntry> entries;
  for (const bool isOld : {false, true}) {
    for (const Diagnostic& finding : report.diagnostics) {
      if (finding.isOld() == isOld && (!isOld || style.verbose)) entries.push_back({&finding});
    }
  }
  return joined(std::move(entries), [](const Diagnostic& finding) {
    return finding.target.empty() || finding.location.position.line == 0
               ? ""
               : fmt::format("{} {} {} {} {} {}", placeOf(finding.location), name(finding.rule), name(finding.severity),
                             finding.isOld(), finding.field.text(), finding.field.empty() ? finding.message : "");
  });
}

std::vector<const Diagnostic*> byUrgency(const Diagnostics& diagnostics) {
  std::vector<const Diagnostic*> findings;
  findings.reserve(diagnostics.size());
  for (const Diagnostic& finding : diagnostics) findings.push_back(&finding);
  std::ranges::stable_sort(findings, std::greater(),
                           [](const Diagnostic* one) { return std::pair(!one->isOld(), one->severity); });
  return findings;
}

Subjects subjectsOf(const PlanEntry& plans) { return subjectsAmong(plans); }
Subjects subjectsOf(const ChangeEntry& changes) { return subjectsAmong(changes); }

std::string nounOf(const Subjects& subjects) {
  if (subjects.names.size() > 1) return fmt::format("{} {}", subjects.count, pluralOf(subjects.kind));
  return std::string(trimmed(subjects.kind + ' ' + subjects.names.front()));
}

std::string placesOf(const Subjects& subjects) { return listedBriefly(subjects.clusters, fewPlaces); }

std::string titleOf(const Subjects& subjects) { return nounOf(subjects) + " in " + placesOf(subjects); }

std::string listedBriefly(std::span<const std::string> items, std::size_t most) {
  if (items.size() <= most) return listed(items);
  std::vector<std::string> shown(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(most - 1));
  shown.push_back(fmt::format("{} more", items.size() - shown.size()));
  return listed(shown);
}

std::string subjectOf(const FindingEntry& findings) {
  std::set<std::string_view> targets;
  for (const Diagnostic* finding : findings) {
    targets.insert(finding->target);
    targets.insert(finding->otherTargets.begin(), finding->otherTargets.end());
  }
  const std::string first = preroll::subjectOf(*findings.front());
  if (targets.size() > 1)
    return (first.empty() ? findings.front()->target : first) + " and " +
           counted(std::ssize(targets) - 1, "other target");
  return findings.size() > 1 ? first + ", like " + counted(std::ssize(findings) - 1, "other object") : first;
}

std::string oldFindingsOf(const Report& report, const Style& style) {
  const std::string counts = findingsCounted(report, "", &Diagnostic::isOld);
  if (counts.empty()) return "";
  std::string line =
      fmt::format("There before this change: {}{}.", counts, style.verbose ? "" : " (--verbose lists them)");
  const auto failing = std::ranges::find_if(report.diagnostics, [&](const Diagnostic& finding) {
    return finding.isOld() && finding.severity >= report.failOn;
  });
  if (failing == report.diagnostics.end()) return line;
  return fmt::format("{} They fail the run without --only-new, first {} at {}.", line, name(failing->rule),
                     placeOf(failing->location));
}

}  // namespace preroll::report
