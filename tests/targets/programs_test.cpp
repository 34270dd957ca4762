// How other programs are run, shown with stand-ins that hang, die or refuse on cue.

#include "harness/repository.h"

using namespace preroll::testing;

namespace {

/// Passes once the process whose id is in `child` has ended, and no temporary folder is left.
const std::string nothingLeft = R"sh(
  alive() { grep -qs '^State:.[^Z]' /proc/$(cat child)/status; }
  for _ in {1..200}; do alive || break; sleep 0.05; done
  test -s child && ! alive && test -z "$(ls tmp)")sh";

void addOverlay(const Repository& repo) {
  repo.write("app/kustomization.yaml", "resources: [web.yaml]\n");
  repo.write("app/web.yaml", deployment("web"));
  repo.shell("mkdir tmp");
}

}  // namespace

TEST_CASE("a renderer that hangs or dies is named, and leaves nothing behind") {
  const Repository repo;
  addOverlay(repo);
  for (const auto& [end, complaint] :
       {std::pair{"wait", "did not finish within 1s"}, {"kill -9 $$", "killed by signal 9"}}) {
    repo.program("kustomize", std::string("mktemp -d >&2; sleep 600 & echo $! >child; ") + end);
    const Summary summary = repo.report("TMPDIR=tmp preroll lint --render-timeout 1s");
    CHECK(summary.outcome.status == 2);
    CHECK(contains(summary.outcome.err, "app was not rendered"));
    CHECK(contains(summary.outcome.err, complaint));
    repo.shell(nothingLeft);
  }
}

TEST_CASE("an interrupt leaves no child and no copy of the base revision") {
  const Repository repo;
  addOverlay(repo);
  repo.commit();
  repo.program("kustomize", R"([[ $2 == /* ]] || exec cat app/web.yaml
    sleep 600 & echo $! >child; kill -TERM $PPID; wait)");
  CHECK(repo.attempt("TMPDIR=tmp preroll plan --base HEAD").status == 128 + 15);
  repo.shell(nothingLeft);
}

TEST_CASE("kubectl stands in for kustomize, and the lack of both is said") {
  const Repository repo;
  addOverlay(repo);
  const std::string alone = "PATH=$PWD/bin " + binaryPath() + " lint";
  CHECK(contains(repo.attempt(alone).err, "neither kustomize nor kubectl"));
  repo.program("kubectl", R"([[ $* == 'kustomize ./app' ]] && /bin/cat app/web.yaml)");
  CHECK(repo.report(alone).objects == 1);
}

TEST_CASE("--live only reads, passes its options on, and plans the manifests' own workloads") {
  const Repository repo;
  repo.write("app/web.yaml", deployment("web", "app:2") + "---\napiVersion: v1\nkind: Secret\nmetadata: {name: db}\n");
  repo.write("cluster", deployment("web") + "---\n" + deployment("other"));
  repo.program("kubectl", R"(echo "$1 ${*: -2}" >>calls
    if [[ $1 == config ]]; then echo -n shop; else sed 's/^metadata:/&\n  namespace: shop/' cluster; fi)");
  CHECK(repo.report("preroll plan app --live --context c --kubeconfig k").plans == "app web rollout\n");
  CHECK(repo.shell("cat calls") ==
        "config --context=c --kubeconfig=k\nversion --context=c --kubeconfig=k\nget --context=c --kubeconfig=k\n");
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
