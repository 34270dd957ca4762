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
