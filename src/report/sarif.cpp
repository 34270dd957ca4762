#include <algorithm>
#include <ranges>
#include <set>

#include "diagnostics/catalogue.h"
#include "report/entries.h"
#include "report/formats.h"
#include "report/json_writer.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::report {
namespace {

/// GitHub refuses a run that has more.
constexpr std::size_t mostResults = 25'000;

std::string uriOf(std::string_view path) {
  if (path.empty()) return ".";
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = isAlphanumeric(c) || std::string_view("/-._~").find(c) != std::string_view::npos;
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

void writeText(JsonWriter& json, std::string_view key, std::string_view text) {
  json.object(key, [&] { json.string("text", trimmed(text)); });
}

/// In a SARIF message, `[text](target)` is a link and `{0}` a placeholder.
std::string asMessage(std::string_view text) {
  std::string message;
  for (const char c : text) {
    if (c == '(' && message.ends_with(']')) message += ' ';
    message.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return message;
}

void writeRule(JsonWriter& json, const Rule& rule) {
  const RuleDescription description = describe(rule);
  json.string("id", rule.name);
  writeText(json, "shortDescription", description.summary);
  writeText(json, "fullDescription", description.why);
  writeText(json, "help", description.fix);
  json.object("defaultConfiguration", [&] { json.string("level", name(rule.severity)); });
}

void writeLocation(JsonWriter& json, const Location& location, const Style& style) {
  json.object("physicalLocation", [&] {
    json.object("artifactLocation", [&] { json.string("uri", uriOf(style.pathInRepository(location.file))); });
    json.object("region", [&] {
      json.number("startLine", std::max(1U, location.position.line));
      json.number("startColumn", std::max(1U, location.position.column));
    });
  });
}

void writeInvocation(JsonWriter& json, const Report& report) {
  json.boolean("executionSuccessful", report.failures.empty());
  json.array("toolExecutionNotifications", [&] {
    for (const std::string& failure : report.failures) {
      json.object("", [&] {
        json.string("level", "error");
        writeText(json, "message", asMessage(failure));
      });
    }
    if (report.diagnostics.size() <= mostResults) return;
    json.object("", [&] {
      json.string("level", "warning");
      writeText(json, "message",
                fmt::format("{} of the least urgent findings are left out, to keep within {} results",
                            report.diagnostics.size() - mostResults, mostResults));
    });
  });
}

void writeRun(JsonWriter& json, const Report& report, const Style& style) {
  std::set<RuleId> rules;
  for (const Diagnostic& diagnostic : report.diagnostics) rules.insert(diagnostic.rule);
  json.object("tool", [&] {
    json.object("driver", [&] {
      json.string("name", "preroll");
      json.string("version", report.toolVersion);
      json.array("rules", [&] {
        for (const RuleId rule : rules) json.object("", [&] { writeRule(json, ruleOf(rule)); });
      });
    });
  });
  json.array("invocations", [&] { json.object("", [&] { writeInvocation(json, report); }); });
  json.string("columnKind", "unicodeCodePoints");
  json.array("results", [&] {
    for (const Diagnostic* finding : byUrgency(report.diagnostics) | std::views::take(mostResults)) {
      const Diagnostic& diagnostic = *finding;
      json.object("", [&] {
        json.string("ruleId", name(diagnostic.rule));
        json.number("ruleIndex", static_cast<std::size_t>(std::distance(rules.begin(), rules.find(diagnostic.rule))));
        json.string("level", name(diagnostic.severity));
        if (diagnostic.isNew) json.string("baselineState", *diagnostic.isNew ? "new" : "unchanged");
        writeText(json, "message", asMessage(sentenceOf(diagnostic)));
        json.array("locations", [&] { json.object("", [&] { writeLocation(json, diagnostic.location, style); }); });
      });
    }
  });
}

}  // namespace

std::string asSarif(const Report& report, const Style& style) {
  JsonWriter json;
  json.object("", [&] {
    json.string("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json.string("version", "2.1.0");
    json.array("runs", [&] { json.object("", [&] { writeRun(json, report, style); }); });
  });
  return json.text();
}

}  // namespace preroll::report
