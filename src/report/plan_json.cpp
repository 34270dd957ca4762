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
    identity();
    json_.string("change", nameOf(plan_.change));
    json_.string("verdict", verdictOf(plan_));
    json_.array("assumptions", [&] {
      for (const std::string& assumption : plan_.assumptions) json_.string("", assumption);
    });
    causes();
    if (plan_.change == plan::Change::remove || plan_.change == plan::Change::rejected) return;
    json_.string("outcome", nameOf(plan_.outcome));
    if (plan_.hypothetical) json_.boolean("hypothetical", true);
    if (plan_.undoTo) number("undoTo", *plan_.undoTo);
    number("replicas", plan_.replicas);
    json_.object("strategy", [&] {
      json_.string("type", nameOf(plan_.strategy.type));
      number("maxSurge", plan_.strategy.maxSurge);
      number("maxUnavailable", plan_.strategy.maxUnavailable);
      if (plan_.kind == plan::WorkloadKind::statefulSet) number("partition", plan_.strategy.partition);
    });
    json_.object("start", [&] { counts(plan_.start); });
    steps();
    json_.object("bounds", [&] {
      number("minAvailable", plan_.bounds.minAvailable);
      number("maxPods", plan_.bounds.maxPods);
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

  void identity() {
    json_.string("target", plan_.target);
    json_.string("file", plan_.location.file);
    if (plan_.location.position.line > 0) json_.number("line", plan_.location.position.line);
    json_.string("kind", plan_.object.kind);
    json_.string("namespace", plan_.object.ns);
    json_.string("name", plan_.object.name);
  }

  void causes() {
    json_.array("causes", [&] {
      for (const plan::Cause& cause : plan_.causes) {
        json_.object("", [&] {
          json_.string("field", cause.field.text());
          if (cause.from) json_.string("from", *cause.from);
          if (cause.to) json_.string("to", *cause.to);
        });
      }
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
    if (plan_.stepsOmitted) json_.boolean("stepsOmitted", true);
    json_.array("steps", [&] {
      std::size_t scene = 0;
      for (std::size_t i = 0; i < plan_.steps.size(); ++i) {
        while (scene < plan_.scenes.size() && plan_.scenes[scene].endStep <= i) ++scene;
        json_.object("", [&] {
          if (!plan_.scenes.empty()) json_.number("after", scene);
          step(plan_.steps[i]);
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

  void ends() {
    json_.object("ifNewPodsFail", [&] { counts(plan_.ifNewPodsFail); });
    json_.object("final", [&] {
      counts(plan_.final);
      json_.array("history", [&] {
        for (const Count revision : plan_.history) number("", revision);
      });
    });
    conditions(plan_.conditions);
    revisions(plan_.revisions);
    stringIfAny("stallReason", plan_.stallReason);
    stringIfAny("blockingPod", plan_.blockingPod);
    stringIfAny("podBlockingRevert", plan_.podBlockingRevert);
  }

  void costs() {
    if (const auto& timing = plan_.timing) {
      json_.object("time", [&] {
        number("startupSeconds", timing->startup);
        if (plan_.outcome != plan::Outcome::stalled) {
          number("seconds", timing->total);
          number("secondsUntilGone", timing->untilGone);
        }
        if (timing->deadline) number("deadlineSeconds", *timing->deadline);
        json_.boolean("missesDeadline", timing->missesDeadline);
      });
    }
    if (plan_.capacity) writeCapacity(json_, *plan_.capacity);
    if (const auto& range = plan_.autoscaled) {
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
