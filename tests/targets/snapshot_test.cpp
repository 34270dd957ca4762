// `preroll snapshot`, with a stand-in for kubectl, and what --cluster makes of its file.

#include "harness/repository.h"

using namespace preroll::testing;

namespace {

/// The stand-in answers with the files of testdata/snapshot that are named after the resources. It tries `cases` first.
void addCluster(const Repository& repo, const std::string& cases = "") {
  const std::string folder = "held='" + projectPath("testdata/snapshot") + "'\n";
  repo.program("kubectl", folder + R"sh(echo "$1" >>.calls; case "$*" in )sh" + cases + R"sh(
    version*) echo '{"serverVersion": {"gitVersion": "v1.33.2-gke.1"}}';;
    *mutatingadmission*) echo "error: the server doesn't have a resource type" >&2; exit 1;;
    *) echo '{apiVersion: v1, kind: List, items: []}'
       path=${2%%\?*}; IFS=,; for name in ${path##*/}; do cat "$held/${name%%.*}.yaml" 2>/dev/null || true; done;;
  esac)sh");
}

std::string inShop(std::string manifest) {
  preroll::replaceAll(manifest, "\nmetadata:\n", "\nmetadata:\n  namespace: shop\n");
  return manifest;
}

}  // namespace

TEST_CASE("a snapshot only reads, and holds what preroll uses and nothing private") {
  const Repository repo;
  addCluster(repo);
  CHECK(repo.shell("preroll snapshot") == readText(projectPath("testdata/snapshot/expected.json")));
  CHECK(repo.shell("sort -u .calls") == "get\nversion\n");
  CHECK_FALSE(contains(repo.shell("preroll snapshot"), "private"));
}

TEST_CASE("a snapshot gives the same answers however it was saved, and is not itself checked") {
  const Repository repo;
  addCluster(repo);
  repo.write("web.yaml", inShop(deployment("web")) + "      hostNetwork: true\n");
  repo.write("widget.yaml", "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {size: 11}}\n");
  repo.shell("preroll snapshot >cluster.json");
  const Summary clean = repo.report("preroll lint --cluster cluster.json");
  CHECK(clean.failing == "broken-schema-rule spec.size\n");
  CHECK(clean.warnings == "pods-refused web\n");
  CHECK(clean.notes == "unchecked-admission\n");
  CHECK(contains(repo.attempt("preroll lint --cluster cluster.json").out, "for Kubernetes 1.33"));
  CHECK(repo.report("preroll lint").objects == 2);
  for (const std::string save :
       {"jq .", "jq -cS .", "sed 's/$/\\r/'", "iconv -t UTF-16", "sed '1s/^/\\xef\\xbb\\xbf/'"}) {
    INFO(save);
    repo.shell(save + " <cluster.json >.saved");
    const Summary saved = repo.report("preroll lint --cluster .saved");
    CHECK(saved.errors + saved.warnings + saved.notes == clean.errors + clean.warnings + clean.notes);
  }
}

TEST_CASE("a snapshot that is cut short, damaged or of a later format is refused") {
  const Repository repo;
  addCluster(repo);
  repo.write("web.yaml", inShop(deployment("web")));
  for (const auto& [damage, complaint] :
       {std::pair{"head -5", "--cluster .saved:"},
        {R"(sed '/"kind":"Namespace","metadata/s/}},$/,/')", "--cluster .saved:"},
        {R"(sed 's/"formatVersion":1/"formatVersion":2/')", "format version 1 only"}}) {
    INFO(damage);
    const Outcome outcome =
        repo.attempt(std::string("preroll snapshot | ") + damage + " >.saved; preroll lint --cluster .saved");
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, complaint));
  }
}

TEST_CASE("a file of --cluster that loses objects, or is empty, does not pass in silence") {
  const Repository repo;
  repo.write("web.yaml", deployment("web"));
  repo.write(".list",
             "apiVersion: v1\nitems:\n- {apiVersion: v1, kind: Namespace, metadata: {name: default}}\nkind: List\n");
  for (const auto& [save, rule] : {std::pair{"cat .list .list", "[missing-separator]"},
                                   {"{ cat .list; echo ---; cat .list; } | tr '\\n' '\\r'", "[ignored-text]"},
                                   {"true", "[unchecked-admission]"}}) {
    INFO(save);
    const std::string report = repo.shell(std::string(save) + " >.saved; preroll lint --cluster .saved");
    CHECK(report.starts_with(".saved:"));
    CHECK(contains(report, rule));
    CHECK(contains(repo.shell("preroll plan web.yaml --from web.yaml --only-new --cluster .saved"), "1 new warning"));
  }
  CHECK(contains(repo.shell("preroll lint --cluster .list"), "no findings"));
}

TEST_CASE("what a snapshot may not list is unknown, and not absent") {
  const Repository repo;
  repo.write("web.yaml", inShop(deployment("web")) + "      priorityClassName: none\n");
  const std::string lint = "preroll snapshot >.saved 2>.said && preroll lint --cluster .saved";
  addCluster(repo);
  CHECK(repo.report(lint).warnings == "pods-refused web\n");
  addCluster(repo, "*priorityclasses*) echo 'Error from server (Forbidden)' >&2; exit 1;;");
  const Summary summary = repo.report(lint);
  CHECK(summary.warnings.empty());
  CHECK(contains(summary.outcome.out, "PriorityClass"));
  CHECK(contains(repo.shell("cat .said"), "no PriorityClass could be listed"));

  addCluster(repo, "get*) echo 'The connection to the server was refused' >&2; exit 1;;");
  const Outcome refused = repo.attempt("preroll snapshot");
  CHECK(refused.status == 2);
  CHECK(refused.out.empty());
}
