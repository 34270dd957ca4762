#include "appliers/applier.h"
#include "appliers/request/send.h"
#include "diagnostics/catalogue.h"
#include "harness/catch.h"
#include "harness/harness.h"
#include "harness/recorded.h"
#include "manifest/reader.h"
#include "support/text.h"
#include "validate/server/cron.h"

using namespace preroll;
using namespace preroll::testing;

namespace {

Diagnostics errorsOf(const std::string& text, std::string_view version) {
  const Manifest manifest = parseManifest("input", text);
  const api::Server server{.version = api::Version::parse(version)};
  const validate::CustomSchemas schemas;
  Diagnostics found = manifest.diagnostics;
  for (const Object& object : manifest.objects) {
    Arena arena;
    appliers::send(appliers::kubectlStep({.after = &object}, server.applyMode), server, schemas, arena, found);
  }
  std::erase_if(found, [](const Diagnostic& finding) { return finding.severity != Severity::error; });
  return found;
}

std::string messagesOf(const Diagnostics& errors) {
  std::string text;
  for (const Diagnostic& error : errors) text += error.field.text() + ": " + error.message + "\n";
  return text;
}

RulesAndFields rulesAndFieldsOf(const Diagnostics& errors) {
  RulesAndFields found;
  for (const Diagnostic& error : errors) found.insert(ruleAndField(name(error.rule), error.field.text()));
  return found;
}

}  // namespace

TEST_CASE("manifests that the API server accepts have no error") {
  for (const std::string& file : entriesOf(projectPath("testdata/server/valid"))) {
    INFO(file);
    CHECK(messagesOf(errorsOf(readText(file), "1.34")).empty());
  }
}

TEST_CASE("verdicts agree with those recorded from API servers") {
  int namedOtherwise = 0;
  for (const std::string& file : entriesOf(projectPath("testdata/server/recorded"))) {
    const std::string text = readText(file);
    for (const std::string_view line : split(trimmed(text), '\n')) {
      const Manifest parsed = parseDocuments("line", std::string(line));
      const Field recorded = *parsed.documents.at(0);
      const Diagnostics errors = errorsOf(toJson(*recorded["manifest"].node()), recorded["version"].string());
      INFO(file << ": " << recorded["change"].string() << '\n' << messagesOf(errors));
      CHECK(errors.empty() == recorded["valid"].isTrue());
      CHECK(rulesAndFieldsOf(errors) == expectedFindings(recorded));
      namedOtherwise += pointsWhereServerDoes(rulesAndFieldsOf(errors), recorded) ? 0 : 1;
    }
  }
  // The server names some fields by paths that no manifest has, such as metadata.taints and downwarAPI.
  CHECK(namedOtherwise <= 67);
}

TEST_CASE("a rule applies only to the versions that have it") {
  const std::string service = "{apiVersion: v1, kind: Service, metadata: {name: 1st}, spec: {clusterIP: None}}";
  CHECK(rulesAndFieldsOf(errorsOf("# a leading digit\n" + service, "1.34")) ==
        RulesAndFields{"invalid-name metadata.name"});
  CHECK(errorsOf("# a leading digit\n" + service, "1.36").empty());

  const std::string policy = R"(
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec: {egress: [{to: [{ipBlock: {cidr: 192.0.2.1/24}}]}]}
)";
  CHECK(errorsOf(policy, "1.35").empty());
  CHECK(rulesAndFieldsOf(errorsOf(policy, "1.36")) ==
        RulesAndFields{"invalid-address spec.egress[0].to[0].ipBlock.cidr"});
}

TEST_CASE("a pod with very many containers is refused at the limit") {
  std::string pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers:\n";
  for (int i = 0; i <= 2000; ++i) pod += "  - {name: c" + std::to_string(i) + ", image: a}\n";
  const Diagnostics errors = errorsOf(pod, "1.34");
  REQUIRE(errors.size() == 1);
  CHECK(errors[0].rule == RuleId::inputLimit);
}

TEST_CASE("schedules and time zones are read as the server reads them") {
  for (const char* schedule : {"*/5 * * * *", "0 0 ? * SUN-sat", "5/10 1,,2 *-3 * *", "@daily", "@every 1h0.5m"}) {
    INFO(schedule);
    CHECK_FALSE(validate::findScheduleFault(schedule));
  }
  for (const char* schedule :
       {"", "* * * * * *", "0 0 * * 7", "0 0 L * *", "9-3 * * * *", "*/0 * * * *", "1-2-3 * * * *",
        "99999999999999999999 * * * *", "@reboot", "@every 1d", "@every ", "TZ=UTC 0 0 * * *"}) {
    INFO(schedule);
    CHECK(validate::findScheduleFault(schedule));
  }
  CHECK_FALSE(validate::findTimeZoneFault("Etc/GMT+5"));
  CHECK(validate::findTimeZoneFault("Local"));
  CHECK(validate::findTimeZoneFault("europe/berlin").value().help == "write \"Europe/Berlin\"");
}
