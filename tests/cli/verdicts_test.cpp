#include <algorithm>
#include <filesystem>

#include "diagnostics/catalogue.h"
#include "harness/catch.h"
#include "harness/harness.h"
#include "harness/recorded.h"
#include "manifest/reader.h"

using namespace preroll;
using namespace preroll::testing;

namespace {

struct Reported {
  std::vector<std::string> rules;
  RulesAndFields errors;
  RulesAndFields warnings;
};

Reported run(std::vector<std::string> args, const std::string& folder) {
  args.insert(args.end(), {"--format", "json"});
  const Outcome outcome = runPreroll(args, folder);
  INFO(outcome.err);
  const Manifest report = parseDocuments("report", outcome.out);
  REQUIRE(report.documents.size() == 1);
  Reported reported;
  for (const Field finding : Field(*report.documents[0])["diagnostics"].items()) {
    reported.rules.emplace_back(finding["rule"].string());
    const std::string found = ruleAndField(finding["rule"].string(), finding["field"].string());
    if (finding["severity"].string() == "error") reported.errors.insert(found);
    if (finding["severity"].string() == "warning") reported.warnings.insert(found);
  }
  CHECK(outcome.status == (reported.errors.empty() ? 0 : 1));
  return reported;
}

/// A rule's file is UTF-8, so it spells a Latin-1 byte as an escape.
std::string withRawBytes(std::string text) {
  if (const std::size_t at = text.find("\\xE9"); at != std::string::npos) text.replace(at, 4, "\xE9");
  return text;
}

bool fires(const Rule& rule, const RuleExample& example) {
  const Scratch scratch;
  std::vector<std::string> args = {example.command, example.file.empty() ? "new.yaml" : "."};
  const std::string file = example.file.empty() ? "new.yaml" : example.file;
  for (const auto& [path, text] : example.beside) scratch.write(path, text);
  if (std::ranges::find(example.args, "--base") != example.args.end()) {
    scratch.write(file, example.from);
    REQUIRE(runShell("git init -q . && git add . && git -c user.name=t -c user.email=t@example.com commit -qm old",
                     scratch.path())
                .status == 0);
  } else if (!example.from.empty()) {
    args.insert(args.end(), {"--from", scratch.write("old/new.yaml", example.from)});
  }
  scratch.write(file, withRawBytes(example.manifest));
  args.insert(args.end(), example.args.begin(), example.args.end());
  args.insert(args.end(), {"--rule", std::string(rule.name) + '=' + std::string(name(rule.severity))});
  const Reported reported = run(args, scratch.path());
  const bool fired = std::ranges::find(reported.rules, rule.name) != reported.rules.end();
  if (!fired) CHECK(reported.errors.empty());
  return fired;
}

void checkExamples(bool ofCharts) {
  for (const Rule& rule : allRules()) {
    INFO(rule.name);
    const RuleDescription about = describe(rule);
    if (about.fires.beside.empty() == ofCharts) continue;
    CHECK_FALSE((about.summary.empty() || about.why.empty() || about.fix.empty()));
    CHECK(fires(rule, about.fires));
    CHECK_FALSE(fires(rule, about.silent));
  }
}

}  // namespace

TEST_CASE("each rule is described, and its examples do what they say") { checkExamples(false); }

TEST_CASE("the same holds for the rules whose examples are charts", "[renderers]") { checkExamples(true); }

TEST_CASE("verdicts agree with those recorded from kubectl apply") {
  for (const std::string& folder : entriesOf(projectPath("testdata/cases"))) {
    INFO(folder);
    const Manifest recorded = parseDocuments("expect.json", readText(folder + "/expect.json"));
    const Field expected = *recorded.documents.at(0);
    std::vector<std::string> args = {"lint", entriesOf(folder).back()};
    if (std::filesystem::exists(folder + "/old.yaml")) args = {"plan", "new.yaml", "--from", "old.yaml"};
    args.insert(args.end(), {"--kubernetes-version", "1.34"});

    const Reported reported = run(args, folder);
    const std::string_view required = expected["require"].string();
    if (required == "report") continue;
    CHECK(reported.errors.empty() == expected["valid"].isTrue());
    if (required == "finding") {
      // A recording names the warning that it is about. Its manifest may earn others.
      CHECK(!expectedFindings(expected).empty());
      CHECK(std::ranges::includes(reported.warnings, expectedFindings(expected)));
    } else {
      CHECK(reported.errors == expectedFindings(expected));
    }
    CHECK(pointsWhereServerDoes(reported.errors, expected));
    if (expected["valid_server_side"]) {
      args.emplace_back("--server-side");
      const RulesAndFields errors = run(args, folder).errors;
      CHECK(errors.empty() == expected["valid_server_side"].isTrue());
      CHECK(errors == expectedFindings(expected, "findings_server_side"));
    }
  }
}
