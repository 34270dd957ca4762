#include "harness/catch.h"
#include "harness/harness.h"
#include "manifest/reader.h"
#include "report/escape.h"
#include "report/report.h"
#include "support/text.h"

using namespace preroll;
using namespace preroll::report;
using namespace preroll::testing;

namespace {

const std::string hostile = "a\x1b[2J\n::error::b ##[error] <img src=x> | [c](d) @e ``` \xff%0A";

Report reportWith(const std::string& text, std::size_t findings = 1) {
  Diagnostic finding = diagnose(RuleId::syntaxError, {text, {3, 7}, {text, text, text}}, text, text);
  finding.object = {text, text, text};
  finding.target = text;
  finding.field = FieldPath().member(text);
  plan::Plan plan;
  plan.target = text;
  plan.location = finding.location;
  plan.object = finding.object;
  plan.change.kind = plan::ChangeKind::rollout;
  plan.change.causes = {{finding.field, text, text, text}};
  return {.command = Command::plan,
          .toolVersion = "1.0.0",
          .kubernetesVersion = "1.36",
          .diagnostics = Diagnostics(findings, finding),
          .plans = std::vector(findings, plan),
          .skipped = {{text, "excluded"}},
          .failures = {text}};
}

/// Debian's own Python has the modules, whichever one is first on PATH.
Outcome python(const std::string& program, const std::string& input, const std::string& argument = "") {
  return runShell("PATH=/usr/bin:$PATH python3 -c 'import json, sys\n" + program + "' " + argument, projectPath("."),
                  input);
}

bool fitsSchema(const std::string& schema, const std::string& document) {
  const Outcome outcome = python(
      "import jsonschema, yaml\nschema = json.load(open(sys.argv[1]))\n"
      "for document in yaml.safe_load_all(sys.stdin): jsonschema.validate(document, schema)",
      document, "docs/schemas/" + schema);
  UNSCOPED_INFO(outcome.err.substr(0, 1500));
  REQUIRE((outcome.status == 0 || contains(outcome.err, "ValidationError")));
  return outcome.status == 0;
}

}  // namespace

TEST_CASE("printable keeps text and shows the rest") {
  CHECK(printable("naïve → ok") == "naïve → ok");
  CHECK(printable("a\n\t\x1b\x7f\xff\xc2\x9b\xe2\x80") == R"(a\n\t\x1b\x7f\xff\u009b\xe2\x80)");
}

TEST_CASE("a finding's value is underlined, counting characters") {
  Diagnostic finding =
      diagnose(RuleId::syntaxError, {"web.yaml", {12, 6}, {"név: ", "é1", " # c"}}, "wrong", "mend it");
  finding.object = {"Pod", "shop", "web"};
  finding.field = "spec.name"_path;
  CHECK(render({.kubernetesVersion = "1.36", .diagnostics = {finding}, .files = 1, .objects = 2}, Format::text, {}) ==
        R"(web.yaml:12:6: error: wrong [syntax-error]
   12 | név: é1 # c
      |      ^^
    in: Pod shop/web, at spec.name, under kubectl
  help: mend it

Checked 2 objects in 1 file for Kubernetes 1.36: 1 error.
)");
}

TEST_CASE("no format lets a manifest's text act") {
  for (const char* name : {"text", "json", "sarif", "junit", "github", "gitlab", "markdown"}) {
    INFO(name);
    const std::string output = render(reportWith(hostile), *formatNamed(name), {.verbose = true});
    CHECK(output.find_first_of("\x1b\xff") == std::string::npos);
    CHECK_FALSE(contains(output, "\n::error::b"));
  }
  CHECK_FALSE(contains(render(reportWith(hostile), Format::text, {}), "##["));
  CHECK(contains(render(reportWith("a,b:c%"), Format::github, {}),
                 "::error file=a%2Cb%3Ac%25,line=3,col=7,title=syntax-error::a,b:c%25 "));
  CHECK(markdownText("<b> | [a](https://b) @c") == R"(&lt;b&gt; \| \[a\](https:&#8288;//b) @&#8288;c)");
  CHECK(contains(render(reportWith(hostile), Format::markdown, {}), "\n``````text\n"));
}

TEST_CASE("JUnit parses, and counts what fails") {
  Report report = reportWith(hostile, 2);
  report.diagnostics[1].severity = Severity::warning;
  const std::string count = R"(import xml.etree.ElementTree as xml
suite = xml.parse(sys.stdin.buffer).getroot()[0]
for key, tag in ("tests", "testcase"), ("failures", "failure"), ("errors", "error"):
    print(suite.get(key), len(list(suite.iter(tag)))))";
  CHECK(python(count, render(report, Format::junit, {})).out == "6 6\n1 1\n1 1\n");
  report.failOn = Severity::warning;
  CHECK(python(count, render(report, Format::junit, {})).out == "6 6\n2 2\n1 1\n");
}

TEST_CASE("SARIF gives each result its rule and an encoded place") {
  const Manifest sarif = parseDocuments("", render(reportWith("my app/{é}.yaml"), Format::sarif, {}));
  const Field run = Field(*sarif.documents.at(0))["runs"].items()[0];
  const Field result = run["results"].items()[0];
  const Field place = Field(result["locations"].items()[0])["physicalLocation"];
  CHECK(Field(run["tool"]["driver"]["rules"].items()[0])["id"].string() == result["ruleId"].string());
  CHECK(place["artifactLocation"]["uri"].string() == "my%20app/%7B%C3%A9%7D.yaml");
  CHECK(place["region"]["startColumn"].integer() == 7);
  CHECK(contains(result["message"]["text"].string(), "{{é}}"));
  CHECK(Field(run["invocations"].items()[0])["executionSuccessful"].boolean() == false);
}

TEST_CASE("GitLab's fingerprints differ from each other, and outlast a moved line") {
  Report report = reportWith("a", 2);
  const auto fingerprints = [&] {
    return python("print(*sorted({issue[\"fingerprint\"] for issue in json.load(sys.stdin)}))",
                  render(report, Format::gitlab, {}))
        .out;
  };
  const std::string before = fingerprints();
  CHECK(split(before, ' ').size() == 3);
  report.diagnostics[0].location.position.line = 99;
  CHECK(fingerprints() == before);
}

TEST_CASE("Markdown fits in a comment, and says what it left out") {
  Report report = reportWith("deploy/web.yaml", 3000);
  // Those that are alike would be one entry.
  for (std::uint32_t at = 0; at < report.plans.size(); ++at) {
    report.plans[at].change.causes.front().to = std::to_string(at);
    report.diagnostics[at].location.position.line = at + 1;
  }
  const std::string comment = render(report, Format::markdown, {});
  CHECK(comment.size() < 65536);
  for (const char* part : {"workloads left out", "rollouts left out", "findings left out", "</details>"})
    CHECK(contains(comment, part));
}

TEST_CASE("JSON reports fit their schema") {
  const std::string reports = runShell(R"(cd testdata/examples
    for file in *.yaml; do
      for command in lint plan "plan --from web-v1.yaml" simulate; do
        report=$(preroll $command $file --format json) ; [[ -z $report ]] || printf -- '---\n%s\n' "$report"
      done
    done)",
                                       projectPath("."))
                                  .out;
  for (const char* part : {"\"rollout\"", "\"after\"", "\"create\""}) CHECK(contains(reports, part));
  CHECK(fitsSchema("report.json", reports));
  CHECK(fitsSchema("report.json", render(reportWith("a"), Format::json, {})));
  CHECK_FALSE(fitsSchema("report.json", R"({"formatVersion": 1})"));
}

TEST_CASE("the configuration's schema and its reader agree") {
  const Scratch scratch;
  scratch.write("app/empty.yaml", "");
  const auto agreeOn = [&](const std::string& text, bool valid) {
    INFO(text);
    scratch.write(".preroll.yaml", text);
    CHECK((runPreroll({"lint", "--allow-empty"}, scratch.path()).status == 0) == valid);
    CHECK(fitsSchema("configuration.json", text) == valid);
  };
  agreeOn(R"(kubernetesVersion: "1.34"
featureGates: {MaxUnavailableStatefulSet: true}
serverSide: true
failOn: warning
allowEmpty: true
allowNetwork: false
renderTimeout: 2m
exclude: ["docs/**"]
schemas: []
variables: {ENV: prod, COUNT: 3}
nodes: 5
replicas: 4
startup: 1m30s
gates: {minAvailable: 75%, maxPods: 12, maxDuration: 10m}
rules: {unpinned-image: "off", no-readiness-probe: error}
targets:
  - {name: prod, path: app, values: [], namespace: shop, release: shop, kubernetesVersion: 1.35.3, gates: {maxPods: 3}}
)",
          true);
  for (const char* text : {"failon: error", "failOn: note", "nodes: -1", "gates: {minAvailable: most}",
                           "targets: [{name: a}]", "rules: {unpinned-image: loud}", "startup: soon"}) {
    agreeOn(text, false);
  }
}
