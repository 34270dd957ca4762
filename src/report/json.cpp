#include "report/changes.h"
#include "report/formats.h"
#include "report/json_writer.h"
#include "report/plan_report.h"

namespace preroll::report {
namespace {

void writeFinding(JsonWriter& json, const Diagnostic& diagnostic) {
  json.string("rule", name(diagnostic.rule));
  json.string("severity", name(diagnostic.severity));
  json.string("file", diagnostic.location.file);
  json.number("line", std::max(1U, diagnostic.location.position.line));
  json.number("column", std::max(1U, diagnostic.location.position.column));
  json.string("kind", diagnostic.object.kind);
  json.string("namespace", diagnostic.object.ns);
  json.string("name", diagnostic.object.name);
  json.string("field", diagnostic.field.text());
  json.string("message", diagnostic.message);
  json.string("help", diagnostic.help);
  json.string("applier", name(diagnostic.applier.value_or(ApplierName::kubectl)));
  if (!diagnostic.target.empty()) json.string("target", diagnostic.target);
  if (!diagnostic.otherTargets.empty()) {
    json.array("otherTargets", [&] {
      for (const std::string& target : diagnostic.otherTargets) json.string("", target);
    });
  }
  if (diagnostic.isNew) json.boolean("new", *diagnostic.isNew);
}

void writeSummary(JsonWriter& json, const Report& report) {
  json.number("files", report.files);
  json.number("objects", report.objects);
  json.number("errors", countOf(report, Severity::error));
  json.number("warnings", countOf(report, Severity::warning));
  json.number("notes", countOf(report, Severity::note));
  json.number("skipped", report.skipped.size());
  if (report.leftOut > 0) json.number("leftOut", report.leftOut);
  if (report.command == Command::plan) writeCapacity(json, totalCapacity(report.plans));
}

}  // namespace

std::string asJson(const Report& report) {
  JsonWriter json;
  json.object("", [&] {
    json.number("formatVersion", 1);
    json.string("kubernetesVersion", report.kubernetesVersion);
    json.array("diagnostics", [&] {
      for (const Diagnostic& diagnostic : report.diagnostics) json.object("", [&] { writeFinding(json, diagnostic); });
    });
    if (report.command != Command::lint) {
      json.array("plans", [&] {
        for (const plan::Plan& plan : report.plans) writePlan(json, plan);
      });
    }
    if (report.changes) {
      json.array("changes", [&] {
        for (const plan::ObjectChange& change : *report.changes) writeChange(json, change);
      });
    }
    json.array("skipped", [&] {
      for (const SkippedFile& file : report.skipped) {
        json.object("", [&] {
          json.string("file", file.path);
          json.string("reason", file.reason);
        });
      }
    });
    json.array("failures", [&] {
      for (const std::string& failure : report.failures) json.string("", failure);
    });
    json.object("summary", [&] { writeSummary(json, report); });
  });
  return json.text();
}

}  // namespace preroll::report
