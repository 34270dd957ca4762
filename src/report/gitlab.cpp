
#include "diagnostics/fingerprint.h"
#include "report/formats.h"
#include "report/json_writer.h"

namespace preroll::report {
namespace {

std::string_view gradeOf(Severity severity) {
  if (severity == Severity::error) return "critical";
  return severity == Severity::warning ? "minor" : "info";
}

}  // namespace

std::string asGitlab(const Report& report, const Style& style) {
  JsonWriter json;
  Fingerprints fingerprints;  // GitLab tells new from old by these, and drops issues that share one.
  const auto writeIssue = [&](std::string_view check, const Diagnostic& diagnostic) {
    json.object("", [&] {
      json.string("description", sentenceOf(diagnostic));
      json.string("check_name", check);
      json.string("fingerprint", fingerprints.next(check, diagnostic));
      json.string("severity", gradeOf(diagnostic.severity));
      json.object("location", [&] {
        json.string("path", diagnostic.location.file.empty() ? "." : style.pathInRepository(diagnostic.location.file));
        json.object("lines", [&] { json.number("begin", std::max(1U, diagnostic.location.position.line)); });
      });
    });
  };
  json.array("", [&] {
    for (const std::string& failure : report.failures) writeIssue("failed-render", {.message = failure});
    for (const Diagnostic& diagnostic : report.diagnostics) writeIssue(name(diagnostic.rule), diagnostic);
  });
  return json.text();
}

}  // namespace preroll::report
