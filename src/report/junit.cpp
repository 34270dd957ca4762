#include "report/escape.h"
#include "report/formats.h"
#include "report/plan_report.h"
#include "support/format.h"

namespace preroll::report {
namespace {

struct Suite {
  std::string cases;
  std::size_t tests = 0;
  std::size_t failures = 0;

  void add(std::string_view group, std::string_view name, std::string_view body) {
    cases += fmt::format("    <testcase classname=\"{}\" name=\"{}\">\n      {}\n    </testcase>\n", xmlText(group),
                         xmlText(name), body);
    ++tests;
  }
};

std::string output(std::string_view text) { return "<system-out>" + xmlText(text) + "</system-out>"; }

}  // namespace

std::string asJunit(const Report& report) {
  Suite suite;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    const std::string place = placeOf(diagnostic.location);
    const std::string detail = fmt::format("{}: {}: {}", place, name(diagnostic.severity), sentenceOf(diagnostic));
    const bool fails = diagnostic.severity >= report.failOn;
    if (fails) ++suite.failures;
    suite.add(diagnostic.location.file, fmt::format("{} at {}", name(diagnostic.rule), place),
              fails ? fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", name(diagnostic.rule),
                                  xmlText(diagnostic.message), xmlText(detail))
                    : output(detail));
  }
  for (const plan::Plan& plan : report.plans) suite.add(plan.target, plan.object.text(), output(verdictOf(plan)));
  for (const std::string& failure : report.failures) {
    suite.add("render", failure, fmt::format(R"(<error message="{}"/>)", xmlText(failure)));
  }
  // CI systems take a report without a test for a broken one.
  suite.add("preroll", "summary", output(summaryOf(report)));

  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="preroll" tests="{0}" failures="{1}" errors="{2}">
  <testsuite name="preroll" tests="{0}" failures="{1}" errors="{2}" skipped="0">
{3}  </testsuite>
</testsuites>
)",
                     suite.tests, suite.failures, report.failures.size(), suite.cases);
}

}  // namespace preroll::report
