#include "report/changes.h"
#include "report/json_writer.h"
#include "report/plan_report.h"
#include "report/plan_words.h"

namespace preroll::report {
namespace {

using plan::Count;
using plan::Plan;

class PlanWriter {
 public:
  PlanWriter(JsonWriter& json, const Plan& plan) : json_(json), plan_(plan) {}

  void write() {
    writeSubject(json_, plan_.target, plan_.applier, plan_.location, plan_.object);
    json_.string("change", nameOf(plan_.change.kind));
    json_.string("verdict", verdictOf(plan_));
    json_.array("assumptions", [&] {
      for (const std::string& assumption : assumptionsOf(plan_)) json_.string("", assumption);
    });
    writeCauses(json_, "causes", plan_.change.causes);
    if (plan_.change.reloadedBy) json_.string("reloadedBy", plan_.change.reloadedBy->text());
    stringIfAny("remediation", remediationOf(plan_));
    underWay();
    if (plan_.change.kind == plan::ChangeKind::remove || plan_.change.kind == plan::ChangeKind::rejected) return;
    json_.string("outcome", nameOf(plan_.forecast.outcome));
    if (plan_.change.hypothetical) json_.boolean("hypothetical", true);
    if (plan_.change.undoTo) number("undoTo", *plan_.change.undoTo);
    number("replicas", plan_.change.replicas);
    json_.object("strategy", [&] {
      json_.string("type", nameOf(plan_.change.strategy.type));
      number("maxSurge", plan_.change.strategy.maxSurge);
      number("maxUnavailable", plan_.change.strategy.maxUnavailable);
      if (plan_.kind == plan::WorkloadKind::statefulSet) number("partition", plan_.change.strategy.partition);
    });
    json_.object("start", [&] { counts(plan_.forecast.start); });
    steps();
    json_.object("bounds", [&] {
      number("minAvailable", plan_.forecast.bounds.minAvailable);
      number("maxPods", plan_.forecast.bounds.maxPods);
    });
    ends();
    costs();
    scenes();
  }

 private:
  void number(std::string_view key, Count value) { json_.number(key, static_cast<std::uint64_t>(value)); }

  void counts(plan::Counts counts) {
    number("available", counts.available);
    number("pods", counts.pods);
  }

  void stringIfAny(std::string_view key, std::string_view value) {
    if (!value.empty()) json_.string(key, value);
  }

  void underWay() {
    if (!plan_.underWay) return;
    json_.object("underWay", [&] {
      number("updated", plan_.underWay->updated);
      number("pods", plan_.underWay->pods);
      json_.boolean("failing", plan_.underWay->isFailing);
    });
  }

  void step(const plan::Step& step) {
    json_.string("action", nameOf(step.action));
    number("revision", step.revision);
    if (step.action == plan::Action::scale) {
      number("from", step.from);
      number("to", step.to);
    }
    if (step.ordinal) number("ordinal", *step.ordinal);
    counts(step.totals);
  }

  void steps() {
    if (plan_.forecast.stepsOmitted) json_.boolean("stepsOmitted", true);
    json_.array("steps", [&] {
      std::size_t scene = 0;
      for (std::size_t i = 0; i < plan_.forecast.steps.size(); ++i) {
        while (scene < plan_.scenes.size() && plan_.scenes[scene].endStep <= i) ++scene;
        json_.object("", [&] {
          if (!plan_.scenes.empty()) json_.number("after", scene);
          step(plan_.forecast.steps[i]);
        });
      }
    });
  }

  void conditions(const std::optional<plan::Conditions>& conditions) {
    if (!conditions) return;
    json_.object("conditions", [&] {
      json_.boolean("available", conditions->available);
      stringIfAny("progressing", nameOf(conditions->progressing));
    });
  }

  void revisions(const std::vector<plan::RevisionRow>& rows) {
    if (rows.empty()) return;
    json_.array("revisions", [&] {
      for (const plan::RevisionRow& row : rows) {
        json_.object("", [&] {
          number("revision", row.number);
          stringIfAny("name", row.name);
          counts(row.counts);
          stringIfAny("images", row.images);
          stringIfAny("changeCause", row.changeCause);
        });
      }
    });
  }

  void stalls() {
    const plan::Forecast& forecast = plan_.forecast;
    if (forecast.stall) {
      json_.string("stallReason", forecast.stall->reason);
      if (forecast.stall->step > 0) number("stallStep", forecast.stall->step);
    }
    if (forecast.mayStall) json_.string("mayStall", forecast.mayStall->text(plan_.change.replicas));
    if (!forecast.fix) return;
    json_.object("fix", [&] {
      json_.string("edit", forecast.fix->edit);
      number("minAvailable", forecast.fix->minAvailable);
    });
  }

  void ends() {
    json_.object("ifNewPodsFail", [&] { counts(plan_.forecast.ifNewPodsFail); });
    json_.object("final", [&] {
      counts(plan_.forecast.final);
      json_.array("history", [&] {
        for (const Count revision : plan_.forecast.history) number("", revision);
      });
    });
    conditions(plan_.forecast.conditions);
    revisions(plan_.forecast.revisions);
    stalls();
    stringIfAny("blockingPod", plan_.forecast.blockingPod);
    stringIfAny("podBlockingRevert", plan_.forecast.podBlockingRevert);
  }

  void costs() {
    if (const auto& timing = plan_.forecast.timing) {
      json_.object("time", [&] {
        number("startupSeconds", timing->startup);
        if (plan_.forecast.outcome != plan::Outcome::stalled) {
          number("seconds", timing->total);
          number("secondsUntilGone", timing->untilGone);
        }
        if (timing->deadline) number("deadlineSeconds", *timing->deadline);
        json_.boolean("missesDeadline", timing->missesDeadline);
      });
    }
    if (plan_.forecast.capacity) writeCapacity(json_, *plan_.forecast.capacity);
    if (const auto& range = plan_.forecast.autoscaled) {
      json_.object("autoscaled", [&] {
        number("minReplicas", range->minReplicas);
        number("maxReplicas", range->maxReplicas);
        json_.object("fewest", [&] { counts(range->fewest); });
        json_.object("lowestShare", [&] { counts(range->lowestShare); });
      });
    }
  }

  void scenes() {
    if (plan_.scenes.empty()) return;
    json_.array("states", [&] {
      for (const plan::Scene& scene : plan_.scenes) {
        json_.object("", [&] {
          json_.string("step", scene.title);
          if (scene.refused) json_.boolean("refused", true);
          stringIfAny("remark", scene.remark);
          counts(scene.totals);
          conditions(scene.conditions);
          revisions(scene.revisions);
        });
      }
    });
  }

  JsonWriter& json_;
  const Plan& plan_;
};

}  // namespace

void writeCapacity(JsonWriter& json, const plan::Capacity& capacity) {
  json.object("capacity", [&] {
    json.number("peakPods", static_cast<std::uint64_t>(capacity.peakPods));
    json.number("extraMilliCpu", static_cast<std::uint64_t>(capacity.extraMilliCpu));
    json.number("extraMemoryBytes", static_cast<std::uint64_t>(capacity.extraMemoryBytes));
  });
}

void writePlan(JsonWriter& json, const Plan& plan) {
  json.object("", [&] { PlanWriter(json, plan).write(); });
}

}  // namespace preroll::report
