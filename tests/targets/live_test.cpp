// --live, with stand-ins for the programs that would reach a cluster.

#include "harness/repository.h"

using namespace preroll::testing;

namespace {

/// A kubectl that tries `cases` on its arguments first. Otherwise it is 1.34.3, and gets all that is in `cluster`.
void addKubectl(const Repository& repo, const std::string& cases = "") {
  repo.program("kubectl", R"sh(file=${2#--filename=}; case "$* $(cat "$file" 2>/dev/null)" in )sh" + cases + R"sh(
    version*) echo '{"serverVersion": {"gitVersion": "v1.34.3-eks-1"}}';;
    config* | api-*) ;;
    *) cat cluster;;
  esac)sh");
}

std::string liveConfig(const std::string& name, const std::string& release) {
  return "---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: " + name +
         "\n  namespace: default\n  uid: u\n  resourceVersion: '1'\n"
         "  labels: {app.kubernetes.io/managed-by: Helm}\n"
         "  annotations: {meta.helm.sh/release-name: " +
         release + ", meta.helm.sh/release-namespace: default}\n";
}

std::string config(const std::string& name) {
  return "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + name + "}\n";
}

}  // namespace

TEST_CASE("--live only reads, passes its options on, and plans the manifests' own workloads") {
  const Repository repo;
  repo.write("app/web.yaml", deployment("web", "app:2") + "---\napiVersion: v1\nkind: Secret\nmetadata: {name: db}\n");
  repo.write("cluster", deployment("web") + "---\n" + deployment("other"));
  repo.program("kubectl", R"(echo "$1 ${*: -2}" >>calls
    if [[ $1 == config ]]; then echo -n shop; else sed 's/^metadata:/&\n  namespace: shop/' cluster; fi)");
  CHECK(repo.report("preroll plan app --live --context c --kubeconfig k").plans == "app web rollout\n");
  CHECK(
      repo.shell("uniq -c calls | sed 's/^ *//'") ==
      "1 config --context=c --kubeconfig=k\n1 version --context=c --kubeconfig=k\n6 get --context=c --kubeconfig=k\n");
}

TEST_CASE("--live fails if kubectl is missing, refused or silent") {
  const Repository repo;
  repo.write("web.yaml", deployment("web"));
  const auto failure = [&] {
    const Outcome outcome =
        repo.attempt("PATH=$PWD/bin " + binaryPath() + " plan --live --namespace a --render-timeout 1s");
    CHECK(outcome.status == 2);
    return outcome.err;
  };
  CHECK(contains(failure(), "kubectl is not installed"));
  repo.program("kubectl", "echo 'Error from server (Forbidden): no' >&2; exit 1");
  CHECK(contains(failure(), "Forbidden"));
  repo.program("kubectl", "true");
  CHECK(contains(failure(), "printed nothing"));
  repo.program("kubectl", "/bin/sleep 600");
  CHECK(contains(failure(), "did not finish"));
}

TEST_CASE("--live judges for the server's version unless told another") {
  const Repository repo;
  repo.write("web.yaml", "apiVersion: v1\nkind: Service\nmetadata: {name: 1web}\nspec: {ports: [{port: 80}]}\n");
  repo.write("cluster", "");
  addKubectl(repo);
  CHECK(repo.report("preroll plan --live").failing == "invalid-name metadata.name\n");
  CHECK(repo.report("preroll plan --live --kubernetes-version 1.36").changes == "create Service 1web kubectl\n");
  addKubectl(repo, R"(version*) echo '{"serverVersion": {"gitVersion": "v1.99.0"}}';;)");
  CHECK(contains(repo.report("preroll plan --live").outcome.out, "v1.99.0 is not covered, so it is taken for 1.36"));
}

TEST_CASE("a kind that is forbidden or not served costs only what depends on it") {
  const Repository repo;
  repo.write("all.yaml", deployment("web", "app:2") + config("settings") +
                             "---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: a}}\n" +
                             "---\n{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}\n");
  repo.write("cluster", "apiVersion: v1\nkind: List\nitems: []\n---\n" + deployment("web"));
  addKubectl(repo, R"(*autoscalers* | *ServiceAccount*) echo 'Error from server (Forbidden)' >&2; exit 1;;
    *Widget*) echo 'error: no matches for kind "Widget"' >&2; exit 1;;)");
  const Summary summary = repo.report("preroll plan --live");
  CHECK(summary.plans == ". web rollout\n");
  CHECK(summary.failing == "unknown-kind kind\n");
  CHECK(contains(summary.changes, "create ConfigMap settings"));
  CHECK_FALSE(contains(summary.changes, "ServiceAccount"));
  CHECK(contains(summary.outcome.out, "no HorizontalPodAutoscaler could be read"));

  repo.write("cluster", "{apiVersion: v1, kind: List, items: []}");
  repo.write("all.yaml", deployment("web"));
  addKubectl(repo, "*deployments*) echo 'Error from server (Forbidden)' >&2; exit 1;;");
  CHECK(repo.report("preroll plan --live --min-available 1").failing == "unplanned-change\n");
}

TEST_CASE("an undo needs no manifest, and says first that a rollout is under way") {
  const Repository repo;
  repo.write("cluster", readText(projectPath("testdata/cli/plan-live-state/deployment.yaml")));
  addKubectl(repo);
  for (const std::string name : {"deployment/web", "deploy web", "deployments.apps/web"}) {
    CHECK(contains(repo.shell("preroll plan --live --undo " + name + " | sed -n 2p"),
                   "  A rollout is already under way, with 3 of 5 pods updated. Rolls back to revision 1."));
  }
  CHECK(contains(repo.attempt("preroll plan --live --undo sts/web").err, "there is no StatefulSet \"web\""));
}

TEST_CASE("Helm's record tells what an upgrade removes, its revision, and what lookup finds", "[renderers]") {
  const Repository repo;
  const std::string secret = "---\napiVersion: v1\nkind: Secret\nmetadata: {name: keys}\ndata: {a: ";
  writeChart(repo, "shop", "1.0.0",
             config("r{{ .Release.Revision }}") + secret + R"({{ (lookup "v1" "Secret" "default" "keys").data.a }} })");
  repo.write("record", "#7\n" + config("r7") + secret + "Yg==}\n");
  repo.write("cluster", liveConfig("r7", "shop"));
  addKubectl(repo);
  repo.program("helm", R"([[ $1 == get ]] && exec cat record; PATH=${PATH#*:} exec helm "$@")");
  const std::string plan = "preroll plan shop --live --applier helm4 --release shop";
  CHECK(repo.report(plan).changes == "create ConfigMap r8 helm4\ndelete ConfigMap r7 helm4\n");
  repo.write("cluster", liveConfig("r7", "shop") + liveConfig("r8", "other"));
  CHECK(repo.report(plan).failing == "not-owned metadata.name\n");
}

TEST_CASE("a release that is not found under a guessed name is said to be", "[renderers]") {
  const Repository repo;
  writeChart(repo, "shop", "1.0.0", config("settings"));
  repo.write("cluster", "{apiVersion: v1, kind: List, items: []}");
  addKubectl(repo);
  repo.program("helm",
               R"([[ $1 != get ]] && PATH=${PATH#*:} exec helm "$@"; echo 'Error: release: not found' >&2; exit 1)");
  CHECK(repo.report("preroll plan shop --live").notes == "unknown-old-side\n");
  CHECK(repo.report("preroll plan shop --live --release shop").notes.empty());
}
