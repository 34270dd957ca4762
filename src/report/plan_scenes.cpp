#include "report/escape.h"
#include "report/plan_report.h"
#include "report/plan_words.h"
#include "report/terminal.h"

namespace preroll::report {
namespace {

using plan::Plan;
using plan::Scene;
using plan::WorkloadKind;
using Table = std::vector<std::vector<std::string>>;
using std::to_string;

/// As `kubectl get deployment` has it.
Table workloadTable(const Plan& plan, const Scene& scene) {
  Table table{{"NAME", "READY", "UP-TO-DATE", "AVAILABLE"},
              {fmt::format("{}/{}", lowercase(plan.object.kind), plan.object.name),
               fmt::format("{}/{}", scene.totals.available, scene.replicas), to_string(scene.updated),
               to_string(scene.totals.available)}};
  if (!scene.conditions) return table;
  const plan::Progress progress = scene.conditions->progressing;
  table[0].emplace_back("CONDITIONS");
  table[1].emplace_back(scene.conditions->available ? "Available=True" : "Available=False");
  if (progress != plan::Progress::none)
    table[1].back() += fmt::format(", Progressing={} ({})", statusOf(progress), nameOf(progress));
  return table;
}

/// As `kubectl get rs` has it, with revisions in place of hashes.
Table replicaSetTable(const Plan& plan, const Scene& scene) {
  Table table{{"NAME", "DESIRED", "CURRENT", "READY", "IMAGES"}};
  for (const plan::RevisionRow& row : scene.revisions) {
    table.push_back({fmt::format("replicaset/{}-<{}>", plan.object.name, row.number), to_string(row.counts.pods),
                     to_string(row.counts.pods), to_string(row.counts.available), row.images});
  }
  return table;
}

Table podTable(const Plan& plan, const Scene& scene) {
  Table table{{"NAME", "REVISION", "READY"}};
  if (plan.kind != WorkloadKind::statefulSet) {
    table = {{"REVISION", "PODS", "READY", "IMAGES"}};
    for (const plan::RevisionRow& row : scene.revisions) {
      table.push_back({to_string(row.number), to_string(row.counts.pods), to_string(row.counts.available), row.images});
    }
  }
  for (const plan::PodRow& row : scene.pods) {
    std::string name = fmt::format("pod/{}-{}", plan.object.name, row.firstOrdinal);
    if (row.count > 1) name += fmt::format(" to {}-{}", plan.object.name, row.firstOrdinal + row.count - 1);
    const bool ready = row.health == plan::Health::available;
    table.push_back({name, to_string(row.revision),
                     ready                                ? "yes"
                     : row.health == plan::Health::broken ? "never"
                                                          : "not yet"});
  }
  return table;
}

/// As `kubectl rollout history` has it.
Table historyTable(const Plan& plan, const Scene& scene) {
  Table table{{"REVISION", "CHANGE-CAUSE"}};
  if (plan.kind == WorkloadKind::replicaSet) return table;
  for (const plan::RevisionRow& row : scene.revisions) {
    table.push_back({to_string(row.number), row.changeCause.empty() ? "<none>" : row.changeCause});
  }
  return table;
}

}  // namespace

std::string scenesAsText(const Plan& plan, const Style& style) {
  std::string text = painted(printable(plan.object.text()), bold, style) + "\n  " + verdictOf(plan) + '\n';
  for (const std::string& assumption : assumptionsOf(plan)) text += "  Assumes " + printable(assumption) + ".\n";
  std::size_t first = 0;
  std::size_t number = 0;
  for (const Scene& scene : plan.scenes) {
    text += '\n' + painted(fmt::format("Step {}: {}", ++number, printable(scene.title)), bold, style) + '\n';
    if (!scene.remark.empty()) {
      text += "  " +
              painted((scene.refused ? "Refused: " : "Note: ") + printable(scene.remark), scene.refused ? "31" : "33",
                      style) +
              '\n';
    }
    if (scene.refused) continue;
    text += stepTable(plan, std::span(plan.forecast.steps).subspan(first, scene.endStep - first), style);
    first = scene.endStep;
    const bool deployment = plan.kind == WorkloadKind::deployment;
    for (const Table& table :
         {workloadTable(plan, scene), deployment ? replicaSetTable(plan, scene) : podTable(plan, scene),
          historyTable(plan, scene)}) {
      if (table.size() > 1) text += '\n' + tableAsText(table, style);
    }
  }
  return text;
}

}  // namespace preroll::report
