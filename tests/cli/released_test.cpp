// Holds the program to what earlier releases promised. Each folder of testdata/released is one release.

#include <set>

#include "diagnostics/catalogue.h"
#include "harness/repository.h"
#include "manifest/reader.h"
#include "support/text.h"

using namespace preroll;
using namespace preroll::testing;

namespace {

std::string releasedFile(const std::string& name) { return readText(projectPath("testdata/released/0.1.0/" + name)); }

Field released(std::string_view part) {
  static const Manifest file = parseDocuments("interface.yaml", releasedFile("interface.yaml"));
  const Field found = Field(*file.documents.at(0))[part];
  REQUIRE(bool(found));
  return found;
}

Outcome runInTestdata(std::string_view arguments) {
  return runShell("preroll " + std::string(arguments), projectPath("testdata"));
}

void collectKeys(const Node& value, const std::string& path, std::set<std::string, std::less<>>& keys) {
  if (value.isScalar())
    keys.insert(path + ':' + (value.isString() ? "string" : value.integer() ? "integer" : "boolean"));
  for (const Node& child : value.children()) {
    collectKeys(child, value.isList() ? path + "[]" : path + (path.empty() ? "" : ".") + std::string(child.key()),
                keys);
  }
}

}  // namespace

TEST_CASE("released command lines keep their exit statuses") {
  for (const Field lines : released("statuses").members()) {
    for (const Field line : lines.items()) {
      const Outcome outcome = runInTestdata(line.string());
      INFO(line.string() << '\n' << outcome.err);
      CHECK(outcome.status == parseInteger(lines.key()));
    }
  }
}

TEST_CASE("each command still takes its released flags") {
  for (const Field group : released("flags").items()) {
    for (const Field command : group["commands"].items()) {
      for (const Field flag : group["take"].items()) {
        const Outcome outcome = runInTestdata(std::string(command.string()).append(" ").append(flag.string()));
        INFO(command.string() << ' ' << flag.string() << '\n' << outcome.err);
        CHECK(outcome.status == 0);
      }
    }
  }
  const Repository repo;
  repo.write("web.yaml", deployment("web"));
  repo.program("kubectl", "echo '{\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": []}'");
  repo.commit();
  for (const Field flags : released("oldSides").items()) {
    INFO(flags.string());
    CHECK(repo.attempt("preroll plan " + std::string(flags.string())).status == 0);
  }
}

TEST_CASE("released rule ids and hook ids are still there") {
  for (const std::string_view id : split(trimmed(released("rules").string()), ' ')) {
    INFO(id);
    CHECK(findRule(id) != nullptr);
  }
  const std::string hooks = readText(projectPath(".pre-commit-hooks.yaml"));
  for (const Field id : released("hooks").items()) CHECK(contains(hooks, "- id: " + std::string(id.string()) + '\n'));
}

TEST_CASE("the JSON report keeps its released keys and their types") {
  for (const Field sample : released("json").items()) {
    INFO(sample["run"].string());
    const Manifest report =
        parseDocuments("", runInTestdata(std::string(sample["run"].string()) + " --format json").out);
    CHECK(Field(*report.documents.at(0))["formatVersion"].integer() == 1);
    std::set<std::string, std::less<>> keys;
    collectKeys(*report.documents.at(0), "", keys);
    for (const std::string_view key : split(trimmed(sample["keys"].string()), ' ')) {
      INFO(key);
      CHECK(keys.contains(key));
    }
  }
}

TEST_CASE("every key of a released configuration takes effect") {
  const Repository repo;
  repo.write(".preroll.yaml", releasedFile("every-key.yaml"));
  repo.write("widgets.yaml", R"(apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget}
  versions: [{name: v1, served: true, schema: {openAPIV3Schema: {type: object}}}]
)");
  repo.write("chart/Chart.yaml", "name: chart\n");
  repo.write("prod.yaml", "");
  repo.write("rendered.txt", deployment("shop"));
  repo.program("helm", "echo \"$@\" >arguments; cat rendered.txt");
  repo.write("plain/web.yaml", deployment("web", "app:${TAG}-${Y}") + "  revisionHistoryLimit: 0\n");
  repo.write("plain/latest.yaml", deployment("latest", "app:latest"));
  repo.write("plain/widget.yaml", "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\nbogus:\n");
  repo.shell("sed '/replicas/d; s/shop/db/; s/Deployment/StatefulSet/' rendered.txt >plain/db.yaml");
  repo.shell("echo '  updateStrategy: {rollingUpdate: {maxUnavailable: 4}}' >>plain/db.yaml");
  repo.shell("sed '/replicas/d; s/shop/agent/; s/Deployment/DaemonSet/' rendered.txt >plain/agent.yaml");

  const Summary summary = repo.report("preroll plan");
  const Manifest json = parseDocuments("", summary.outcome.out);
  const Field report = *json.documents.at(0);
  std::string said;
  for (const Field finding : report["diagnostics"].items()) {
    for (const std::string_view key : {"namespace", "name", "rule"}) said.append(finding[key].string()).append(" ");
    said.append(finding["severity"].string()).append("\n");
  }
  CHECK(said == R"(sales shop broken-gate error
 db broken-gate error
 web no-rollback-history error
 w unknown-field error
)");
  CHECK(report["kubernetesVersion"].string() == "1.34");
  for (const char* part :
       {"app:2-yes", "(50% of 6)", "the gate allows 1s", "\"startupSeconds\": 20", "\"replicas\": 7"}) {
    INFO(part);
    CHECK(contains(summary.outcome.out, part));
  }
  for (const char* part : {"--namespace=sales", "--kube-version=1.35.3", "prod.yaml", " shop "}) {
    INFO(part);
    CHECK(contains(repo.shell("cat arguments"), part));
  }

  repo.write("drafts/broken.yaml", "apiVersion: v1\nkind: [\n");
  CHECK(repo.attempt("preroll lint drafts").status == 0);
  repo.write("twice.yaml", "apiVersion: v1\nkind: Namespace\nmetadata: {name: a, name: a}\n");
  CHECK(repo.attempt("preroll lint twice.yaml").status == 1);
  repo.write("remote/kustomization.yaml", "resources: ['https://example.com/base']\n");
  repo.program("kustomize", "exit 3");
  CHECK(
      contains(repo.report("preroll lint remote").outcome.out, "\"failures\": [\n    \"remote was not rendered: kus"));
}

TEST_CASE("every step of a released scenario does what it did") {
  const Outcome outcome = runInTestdata("simulate released/0.1.0/every-action.yaml --format json");
  CHECK(outcome.status == 0);
  const Manifest json = parseDocuments("", outcome.out);
  std::string availableOfPods;
  for (const Field state : Field(Field(*json.documents.at(0))["plans"].items().front())["states"].items()) {
    availableOfPods += toJson(*state["available"].node()) + '/' + toJson(*state["pods"].node()) + ' ';
  }
  CHECK(availableOfPods == "0/4 4/4 3/5 3/5 3/5 3/4 3/4 3/5 3/5 3/7 5/5 4/7 5/5 4/5 3/5 2/5 3/5 2/3 2/2 ");
}
