#include <map>

#include "report/formats.h"
#include "report/json_writer.h"
#include "support/format.h"

namespace preroll::report {
namespace {

/// 64-bit FNV-1a: unlike std::hash, the same in every build.
std::uint64_t stableHash(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

std::string_view gradeOf(Severity severity) {
  if (severity == Severity::error) return "critical";
  return severity == Severity::warning ? "minor" : "info";
}

}  // namespace

std::string asGitlab(const Report& report) {
  JsonWriter json;
  std::map<std::string, int> seen;
  const auto writeIssue = [&](std::string_view check, const Diagnostic& diagnostic) {
    // GitLab tells new from old by the fingerprint, so it leaves out the line, and it drops issues that share one.
    const std::string identity =
        fmt::format("{}\n{}\n{}\n{}", check, diagnostic.location.file, subjectOf(diagnostic), diagnostic.field.text());
    json.object("", [&] {
      json.string("description", sentenceOf(diagnostic));
      json.string("check_name", check);
      json.string("fingerprint", fmt::format("{:016x}", stableHash(fmt::format("{}\n{}", identity, seen[identity]++))));
      json.string("severity", gradeOf(diagnostic.severity));
      json.object("location", [&] {
        json.string("path", diagnostic.location.file.empty() ? "." : diagnostic.location.file);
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
