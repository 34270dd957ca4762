// Each file in testdata/appliers has `objects`, which are named templates, and `cases`:
//
//   case      what it shows
//   old, new  lists of objects, each a template's name or [name, text for @1, text for @2]. Without `old` it is a lint
//   args      more arguments
//   errors    "rule field" for each error
//   warnings  "rule name" for each warning
//   changes   "action kind name applier" for each change
//   plans     "name change" for each plan, if they matter
//   says      parts of the JSON report

#include "harness/repository.h"
#include "manifest/reader.h"

namespace preroll::testing {
namespace {

std::string sideOf(const Field& uses, const Field& templates) {
  std::string text;
  for (const Node& use : uses.items()) {
    const std::span<const Node> words = use.isList() ? use.children() : std::span(&use, 1);
    std::string object(templates[words.front().text()].string());
    REQUIRE(!object.empty());
    for (std::size_t at = object.find('@'); at != std::string::npos; at = object.find('@', at)) {
      const auto slot = static_cast<std::size_t>(object[at + 1] - '0');
      object.replace(at, 2, slot < words.size() ? words[slot].text() : "");
    }
    text += "---\n" + object + '\n';
  }
  return text;
}

void checkCase(const Field& one, const Field& templates) {
  const Repository repo;
  repo.write("new.yaml", sideOf(one["new"], templates));
  repo.write("old.yaml", sideOf(one["old"], templates));
  const std::string command = one["old"] ? "preroll plan new.yaml --from old.yaml " : "preroll lint new.yaml ";
  const Summary summary = repo.report(command + std::string(one["args"].string()));
  INFO(one["case"].string() << '\n' << summary.outcome.out.substr(0, 3000));
  CHECK(summary.failing == sortedLines(one["errors"]));
  CHECK(summary.warnings == sortedLines(one["warnings"]));
  CHECK(summary.changes == sortedLines(one["changes"]));
  if (one["plans"]) CHECK(summary.plans == sortedLines(one["plans"], ". "));
  for (const Node& part : one["says"].items()) CHECK(contains(summary.outcome.out, part.text()));
}

}  // namespace

TEST_CASE("each applier gives its own verdicts and changes") {
  for (const std::string& path : entriesOf(projectPath("testdata/appliers"))) {
    INFO(path);
    const Manifest file = parseDocuments(path, readText(path));
    REQUIRE(file.diagnostics.empty());
    const Field root = *file.documents.at(0);
    REQUIRE(!root["cases"].items().empty());
    for (const Field one : root["cases"].items()) checkCase(one, root["objects"]);
  }
}

TEST_CASE("only kubectl and Argo CD copy an object into an annotation") {
  const Repository repo;
  repo.write("big.yaml",
             "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: big}\ndata: {a: " + std::string(300'000, 'x') + "}\n");
  CHECK(repo.shell("for a in kubectl kubectl-server-side helm3 helm4 flux argocd; do preroll lint big.yaml --applier "
                   "$a >/dev/null; printf $?; done") == "100001");
}

TEST_CASE("an unknown applier lists the six") {
  const Outcome outcome = Repository().attempt("preroll lint --applier helm");
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.err, "kubectl, kubectl-server-side, helm3, helm4, flux or argocd"));
}

TEST_CASE("a declared target has its own applier, variables and rule levels, and flags override them") {
  const Repository repo;
  repo.write("web.yaml", deployment("web", "app:${TAG}") + "          bogus: 1\n");
  repo.write(".preroll.yaml", R"(variables: {TAG: 1}
targets:
  - {name: a, path: web.yaml, namespace: a, applier: helm3, variables: {TAG: latest}, rules: {unknown-field: "off"}}
)");
  CHECK(repo.report("preroll lint").warnings == "unpinned-image web\n");
  CHECK(repo.report("preroll lint --var TAG=2 --rule unknown-field=warning").warnings == "unknown-field web\n");
  CHECK(repo.report("preroll lint --applier helm4 --rule unknown-field=error").outcome.status == 1);
}

}  // namespace preroll::testing
