#include "report/verdict.h"

#include <algorithm>
#include <map>
#include <set>

#include "diagnostics/catalogue.h"
#include "report/entries.h"
#include "report/formats.h"
#include "report/plan_report.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::report {
namespace {

/// Names for one line, each once and in the order of their coming.
class Mentions {
 public:
  void add(const std::string& text) {
    constexpr std::size_t longest = 120;
    if (seen_.insert(text).second) items_.push_back(cutShort(text, longest));
  }
  void add(const Diagnostic& finding) {
    add(finding.object.kind.empty() ? finding.location.file : finding.object.text());
  }

  bool has(const std::string& text) const { return seen_.contains(text); }
  bool empty() const { return items_.empty(); }
  std::string text() const { return listedBriefly(items_, 3); }

 private:
  std::set<std::string> seen_;
  std::vector<std::string> items_;
};

std::string clauses(std::span<const std::string> parts) {
  std::string text;
  for (const std::string& part : parts) text += (text.empty() || part.empty() ? "" : "; ") + part;
  return text;
}

std::string clause(const Mentions& mentions, std::string_view before) {
  return mentions.empty() ? "" : std::string(before) + mentions.text();
}

std::string refusalsIn(const Report& report) {
  Mentions refused;
  Mentions gated;
  for (const Diagnostic& finding : report.diagnostics) {
    // A warning that the user has made an error fails the run, and is still no refusal.
    if (finding.isOld() || finding.severity != Severity::error || ruleOf(finding.rule).severity != Severity::error ||
        finding.rule == RuleId::noObjects)
      continue;
    (finding.rule == RuleId::brokenGate ? gated : refused).add(finding);
  }
  Mentions still;
  for (const plan::Plan& plan : report.plans) {
    if (harmOf(plan) == Harm::refusal && !plan.change.isRefusedAsBefore && !refused.has(plan.object.text()))
      still.add(plan.object.text());
  }
  return clauses(
      std::array{refused.text(), clause(gated, "by a gate, "), clause(still, "for an old or ignored error, ")});
}

std::string risksIn(const Report& report) {
  Mentions data;
  Mentions traffic;
  for (const Diagnostic& finding : report.diagnostics) {
    if (finding.isOld()) continue;
    if (finding.rule == RuleId::deletesData || finding.rule == RuleId::prunedWhileMoved) data.add(finding);
    if (finding.rule == RuleId::serviceLosesPods || finding.rule == RuleId::serviceMadeAnew) traffic.add(finding);
  }
  std::map<Harm, Mentions> harmed;
  Mentions underWay;
  for (const plan::Plan& plan : report.plans) {
    if (!isUnchanged(plan)) harmed[harmOf(plan)].add(plan.object.text());
    if (plan.forecast.mayStall && harmOf(plan) == Harm::outage) harmed[Harm::possibleStall].add(plan.object.text());
    if (plan.underWay) underWay.add(plan.object.text());
  }
  return clauses(std::array{
      clause(data, "the data of "), clause(traffic, "the traffic of "),
      clause(harmed[Harm::outage], "the availability of "), clause(harmed[Harm::stall], "the rollout stalls for "),
      clause(harmed[Harm::possibleStall], "the rollout may stall for "),
      clause(harmed[Harm::deletion], "all pods go with "), clause(underWay, "a rollout is already under way for ")});
}

bool rolls(const plan::Plan& plan) {
  return plan.change.kind == plan::ChangeKind::rollout && plan.forecast.outcome != plan::Outcome::paused;
}

/// "3 workloads in prod and 1 in staging".
std::string rolloutsIn(const Report& report, bool hasGaps) {
  std::map<std::string, std::int64_t> byCluster;
  std::int64_t total = 0;
  for (const plan::Plan& plan : report.plans) {
    if (!rolls(plan)) continue;
    ++total;
    ++byCluster[plan.cluster.empty() ? plan.target : plan.cluster];
  }
  if (total == 0) return hasGaps ? "no workload that could be planned" : "no workload";
  const std::string workloads = counted(total, "workload");
  if (byCluster.size() == 1) {
    const std::string& only = byCluster.begin()->first;
    const auto isElsewhere = [&](const plan::Plan& plan) { return !plan.cluster.empty() || plan.target != only; };
    return std::ranges::any_of(report.plans, isElsewhere) || report.leftOut > 0 ? workloads + " in " + only : workloads;
  }
  std::vector<std::string> parts;
  parts.reserve(byCluster.size());
  for (const auto& [cluster, count] : byCluster) parts.push_back(fmt::format("{} in {}", count, cutShort(cluster, 80)));
  return workloads + ": " + listedBriefly(parts, 5);
}

std::string changesIn(const Report& report) {
  std::set<std::pair<std::string_view, std::string>> rolled;
  for (const plan::Plan& plan : report.plans) {
    if (rolls(plan)) rolled.emplace(plan.target, plan.object.text());
  }
  std::array<std::int64_t, 5> counts{};
  for (const plan::ObjectChange& change : *report.changes) {
    if (!rolled.contains({change.target, change.object.text()})) ++counts[static_cast<std::size_t>(change.action)];
  }
  constexpr std::array<std::string_view, 5> verbs = {"creates", "updates", "replaces", "deletes", "leaves behind"};
  std::vector<std::string> parts;
  for (std::size_t action = 0; action < counts.size(); ++action) {
    if (counts[action] == 0) continue;
    parts.push_back(fmt::format("{} {}", verbs[action],
                                !parts.empty() ? std::to_string(counts[action])
                                               : counted(counts[action], rolled.empty() ? "object" : "other object")));
  }
  return listed(parts);
}

std::string gapsIn(const Report& report) {
  Mentions unplanned;
  for (const Diagnostic& finding : report.diagnostics) {
    if (finding.rule == RuleId::unplannedChange) unplanned.add(finding);
  }
  const auto failures = std::ssize(report.failures);
  return clauses(std::array{clause(unplanned, "the change to "),
                            failures > 0 ? counted(failures, "target") + " that did not render" : ""});
}

}  // namespace

Verdict verdictOn(const Report& report) {
  const auto fails = [&](const Diagnostic& finding) { return finding.severity >= report.failOn; };
  const auto failsAnew = [&](const Diagnostic& finding) { return fails(finding) && !finding.isOld(); };
  const bool hasFailed = std::ranges::any_of(report.diagnostics, fails);
  const std::string news = findingsCounted(report, report.judgesChange ? "new " : "", [](const Diagnostic& finding) {
    return !finding.isOld() && finding.severity != Severity::note;
  });
  Verdict verdict{.passes = !hasFailed && report.failures.empty()};
  if (hasFailed && std::ranges::none_of(report.diagnostics, failsAnew)) {
    verdict.outcome = "Fails, only for what was there before this change.";
  } else {
    verdict.outcome = fmt::format("{}{}.",
                                  verdict.passes ? "Passes"
                                  : hasFailed    ? "Fails"
                                                 : "Is incomplete",
                                  news.empty() ? "" : ", with " + news);
  }
  if (!report.judgesChange || report.isUntouched) return verdict;
  const auto add = [&](std::string_view label, std::string text) {
    if (!text.empty()) verdict.lines.push_back({label, std::move(text)});
  };
  const std::string gaps = gapsIn(report);
  add("Refused", refusalsIn(report));
  add("At risk", risksIn(report));
  add("Rolls", clauses(std::array{rolloutsIn(report, !gaps.empty()), changesIn(report)}));
  add("Not followed", gaps);
  return verdict;
}

}  // namespace preroll::report
