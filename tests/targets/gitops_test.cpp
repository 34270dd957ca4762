// Each file in testdata/gitops has the `files` of a repository, and `cases`:
//
//   case      what it shows
//   before    a script that runs before the commit
//   change    a script that runs after it
//   run       the command; by default `preroll plan --base HEAD`
//   status    its exit status; by default 1 with errors, and else 0
//   errors    "file:line:column" for each error
//   warnings  "rule name" for each warning
//   notes     "rule" for each note
//   changes   "action kind name applier" for each change
//   causes    "name file:line..." for each plan, if they matter
//   says      parts of the JSON report
//   hides     text that is in no report of any format
//
// With the default command, --only-new must find all that is new.
// The scripts have the functions below, and the repository's remote is https://git.example.com/shop/platform.git.

#include "harness/repository.h"
#include "support/format.h"
#include "targets/gitops/flux/envsubst.h"
#include "targets/sources/glob.h"
#include "targets/sources/repositories.h"

namespace preroll::testing {
namespace {

constexpr std::string_view scriptFunctions = R"sh(set -e
# append FILE LINE...
append() { mkdir -p "$(dirname "$1")"; printf '%s\n' "${@:2}" >>"$1"; }
# workload FILE NAME [TAG], whose image is on line 8
workload() {
  append "$1" 'apiVersion: apps/v1' 'kind: Deployment' "metadata: {name: $2}" 'spec:' \
    "  selector: {matchLabels: {app: $2}}" '  template:' "    metadata: {labels: {app: $2}}" \
    "    spec: {containers: [{name: main, image: 'app:${3:-1}'}]}"
}
commit() { git add -A; git commit -qm change; }
)sh";

void checkRepositoryCase(const Field& one, const Field& files) {
  INFO(one["case"].string());
  const Scratch outside;
  const Repository repo;
  for (const Node& file : files.members()) repo.write(file.key(), file.text());
  const std::string start = fmt::format("{}OUTSIDE='{}'\n", scriptFunctions, outside.path());
  repo.shell(fmt::format("{}git init -qb main; git remote add origin git@git.example.com:shop/platform\n{}\ncommit\n{}",
                         start, one["before"].string(), one["change"].string()));
  const std::string command = start + std::string(trimmed(one["run"].string("preroll plan --base HEAD")));
  const Summary summary = repo.report(command);
  INFO(summary.outcome.err << summary.outcome.out.substr(0, 2500));
  CHECK(summary.outcome.status == one["status"].integer(one["errors"] ? 1 : 0));
  CHECK(summary.errors == sortedLines(one["errors"]));
  CHECK(summary.warnings == sortedLines(one["warnings"]));
  CHECK(summary.notes == sortedLines(one["notes"]));
  CHECK(summary.changes == sortedLines(one["changes"]));
  if (one["causes"]) CHECK(summary.causes == sortedLines(one["causes"]));
  for (const Node& part : one["says"].items()) CHECK(contains(summary.outcome.out, part.text()));
  if (!one["run"]) CHECK(repo.report(command + " --only-new").brought == summary.brought);
  if (!one["hides"]) return;
  const std::string all =
      repo.shell(fmt::format("for format in text json sarif junit github gitlab markdown; do ({} --verbose --format "
                             "$format 2>&1) || true; done",
                             command));
  for (const Node& part : one["hides"].items()) CHECK_FALSE(contains(all, part.text()));
}

}  // namespace

TEST_CASE("Flux and Argo CD objects are followed to what they apply", "[renderers]") {
  for (const std::string& path : entriesOf(projectPath("testdata/gitops"))) {
    INFO(path);
    const Manifest file = parseDocuments(path, readText(path));
    REQUIRE(file.diagnostics.empty());
    const Field root = *file.documents.at(0);
    REQUIRE(!root["cases"].items().empty());
    for (const Field one : root["cases"].items()) checkRepositoryCase(one, root["files"]);
  }
}

TEST_CASE("variables are filled in as Flux fills them in") {
  const Manifest file = parseDocuments("", readText(projectPath("testdata/envsubst.yaml")));
  const Field root = *file.documents.at(0);
  const auto lookUp = [&](std::string_view name, bool) { return std::string(root["variables"][name].string()); };
  REQUIRE(root["cases"].items().size() > 80);
  for (const Node& one : root["cases"].items()) {
    const std::string_view text = one.children()[0].text();
    INFO(text);
    if (one.children()[1].isNull()) {
      CHECK_THROWS_AS(targets::gitops::envsubst(text, lookUp), targets::gitops::BadSubstitution);
    } else {
      CHECK(targets::gitops::envsubst(text, lookUp) == one.children()[1].text());
    }
  }
}

TEST_CASE("what depends on an unknown variable stays as written, and a value cannot grow without end") {
  const auto lookUp = [](std::string_view name, bool) {
    return name == "A" ? std::optional(std::string(5000, 'a')) : std::nullopt;
  };
  CHECK(targets::gitops::envsubst("${A:0:1} ${X:=b} ${A/a/${X}}", lookUp) == "a ${X:=b} ${A/a/${X}}");
  CHECK_THROWS_WITH(targets::gitops::envsubst("${A//a/${A}}", lookUp),
                    "its variables make an object larger than the limit of 16 MiB");
}

TEST_CASE("all spellings of a repository's URL are one") {
  for (const char* url :
       {"https://git.example.com/Shop/platform", "https://user:token@git.example.com/shop/platform.git/",
        "git@git.example.com:shop/platform.git", "ssh://git@git.example.com:2222/shop/platform",
        "git::https://git.example.com/shop/platform.git?ref=v1"}) {
    CHECK(targets::normalUrl(url) == "git.example.com/shop/platform");
  }
  CHECK(targets::normalUrl("https://charts.example.com:8443") == "charts.example.com");
  CHECK(targets::normalUrl("https://git.example.com/shop/platform-old") == "git.example.com/shop/platform-old");
}

TEST_CASE("a glob's star stands for slashes only where it is told to") {
  using targets::Glob;
  CHECK(Glob("apps/*", Glob::Star::withinName).matches("apps/web"));
  CHECK_FALSE(Glob("apps/*", Glob::Star::withinName).matches("apps/web/prod"));
  CHECK(Glob("apps/*", Glob::Star::acrossFolders).matches("apps/web/prod"));
  CHECK(Glob("apps/**/{a,b}.y?ml", Glob::Star::withinName).matches("apps/web/prod/b.yaml"));
  CHECK_FALSE(Glob("apps/[a", Glob::Star::withinName).matches("apps/a"));
  CHECK(Glob("apps/prod/*/values.yaml", Glob::Star::withinName).folder() == "apps/prod");
}

}  // namespace preroll::testing
