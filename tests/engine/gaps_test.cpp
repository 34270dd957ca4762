// A part of either side that cannot be had never makes a workload new, unchanged or gone under a gate.
#include "harness/repository.h"

using namespace preroll;
using namespace preroll::testing;

namespace {

/// Any rollout of it breaks the gate.
std::string fragile(const std::string& image = "app:1") {
  return deployment("web", image) + "  strategy: {type: Recreate}\n";
}

constexpr const char* planAgainstHead = "preroll plan --base HEAD --min-available 1";
constexpr const char* brokenGate = "broken-gate spec.strategy.type\n";
constexpr const char* unjudged = "unplanned-change\n";

}  // namespace

TEST_CASE("an old side that is empty is not one in which nothing runs") {
  const Repository repo;
  repo.write("new.yaml", fragile("app:2"));
  repo.write("old.yaml", "");
  const std::string plan = "preroll plan new.yaml --from old.yaml --min-available 1";
  CHECK(contains(repo.report(plan).failing, unjudged));
  CHECK(repo.report(plan + " --allow-empty").plans == ". web create\n");

  repo.write("old.yaml", "{apiVersion: v1, kind: List, items: []}\n");
  CHECK(repo.report(plan).outcome.status == 0);
}

TEST_CASE("a manifest that gains a stray template mark is not gone") {
  const Repository repo;
  repo.write("web.yaml", fragile());
  repo.write("db.yaml", deployment("db"));
  repo.write("template.yaml", deployment("other", "{{ image }}"));
  repo.commit();
  CHECK(repo.report(planAgainstHead).outcome.status == 0);

  repo.write("web.yaml", fragile("{{ app:2"));
  const Summary gated = repo.report(planAgainstHead);
  CHECK(gated.failing == unjudged);
  CHECK(gated.plans == ". db none\n");
  CHECK(contains(repo.shell("preroll plan --base HEAD"), "warning: Deployment web could not be planned"));
}

TEST_CASE("a workload is followed when its folder moves") {
  const Repository repo;
  repo.write("old/web.yaml", fragile());
  repo.commit();
  repo.shell("git mv old new");
  CHECK(repo.report(std::string(planAgainstHead) + " new").plans == "new web none\n");
  repo.write("new/web.yaml", fragile("app:2"));
  CHECK(repo.report(std::string(planAgainstHead) + " new").failing == brokenGate);
}

TEST_CASE("the old side has the variables of its own configuration") {
  const Repository repo;
  repo.write("web.yaml", fragile("app:${TAG}"));
  repo.write(".preroll.yaml", "variables: {TAG: one}\n");
  repo.commit();
  CHECK(repo.report(planAgainstHead).plans == ". web none\n");
  repo.write(".preroll.yaml", "variables: {TAG: two}\n");
  CHECK(repo.report(planAgainstHead).failing == brokenGate);
}

TEST_CASE("a variable without a value cannot pass a gate that depends on it") {
  const Repository repo;
  const std::string strategy = "  strategy: {type: '${STRATEGY}'}\n";
  repo.write("web.yaml", deployment("web") + strategy);
  repo.commit();
  CHECK(repo.report(planAgainstHead).outcome.status == 0);
  repo.write("web.yaml", deployment("web", "app:2") + strategy);
  CHECK(repo.report(planAgainstHead).failing == "unplanned-change spec.strategy.type\n");
  CHECK(repo.report(std::string(planAgainstHead) + " --var STRATEGY=RollingUpdate").outcome.status == 0);
}

TEST_CASE("what lies outside a sparse checkout is not gone, and is named if it has changed") {
  const Repository repo;
  repo.write("a/db.yaml", deployment("db"));
  repo.write("b/web.yaml", fragile());
  repo.commit();
  repo.write("b/web.yaml", fragile("app:2"));
  repo.commit();
  repo.shell("git sparse-checkout set a");
  const Summary unchanged = repo.report(planAgainstHead);
  CHECK(unchanged.plans == ". db none\n");
  CHECK(unchanged.outcome.status == 0);
  CHECK(repo.report("preroll plan --base HEAD~ --min-available 1").failing == unjudged);
}

TEST_CASE("a submodule that lacks the old commit, or is not checked out, fails a gate if it has moved") {
  const Repository repo;
  repo.write("sub/web.yaml", fragile());
  repo.write("top/db.yaml", deployment("db"));
  repo.shell(R"(git() { command git -c protocol.file.allow=always "$@"; }
    (cd sub && git init -qb main && git add -A && git commit -qm one)
    (cd top && git init -qb main && git submodule -q add "file://$OLDPWD/sub" vendor && git add -A && git commit -qm one)
    (cd sub && sed -i s/app:1/app:2/ web.yaml && git commit -qam two)
    (cd top && git -C vendor pull -q && git commit -qam two)
    git clone -q top bare && git clone -q top shallow && git -C shallow submodule -q update --init --depth 1)");
  const std::string plan = " && preroll plan --base HEAD~ --min-available 1";
  CHECK(repo.report("cd top" + plan).failing == brokenGate);
  for (const std::string clone : {"cd bare", "cd shallow"}) {
    CHECK(contains(repo.report(clone + plan).failing, unjudged));
    CHECK(repo.report(clone + " && " + planAgainstHead).outcome.status == 0);
  }
}

TEST_CASE("an absolute link leads to the old side's own file") {
  const Repository repo;
  repo.write("web.txt", fragile());
  repo.shell("ln -s \"$PWD/web.txt\" web.yaml");
  repo.commit();
  repo.write("web.txt", fragile("app:2"));
  CHECK(repo.report(planAgainstHead).failing == brokenGate);
}

TEST_CASE("during a merge, the other branch's change is not this one's") {
  const Repository repo;
  repo.write("web.yaml", fragile());
  repo.commit();
  repo.shell(R"(git checkout -qb topic && git commit -q --allow-empty -m aside
    git checkout -q main && sed -i s/app:1/app:2/ web.yaml && git commit -qam ahead
    git checkout -q topic && git merge -q --no-commit main)");
  CHECK(repo.report("preroll plan --base main").plans == ". web none\n");
}

TEST_CASE("a values file that git ignores stands for itself on the old side") {
  const Repository repo;
  repo.program("helm", R"(for word; do [[ $word != *private.yaml || -f ${word#*=} ]] || exit 1; done
    for word; do [[ ! -f $word/Chart.yaml ]] || cat "$word/templates/web.yaml"; done)");
  repo.write("shop/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}\n");
  repo.write("shop/templates/web.yaml", fragile());
  repo.write("private.yaml", "token: x\n");
  repo.write(".gitignore", "private.yaml\n");
  repo.write(".preroll.yaml", "targets: [{name: prod, path: shop, values: [private.yaml]}]\n");
  repo.commit();
  const Summary unchanged = repo.report(planAgainstHead);
  CHECK(unchanged.plans == "prod web none\n");
  CHECK(unchanged.notes == "unknown-old-side\n");
  repo.write("shop/templates/web.yaml", fragile("app:2"));
  CHECK(repo.report(planAgainstHead).failing == brokenGate);
}

TEST_CASE("a renderer's failure counts also where the parent ignores SIGCHLD") {
  const Repository repo;
  repo.write("shop/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}\n");
  repo.write("db.yaml", deployment("db"));
  for (const int status : {0, 1}) {
    repo.program("helm", "exit " + std::to_string(status));
    CHECK(repo.attempt("env --ignore-signal=CHLD preroll lint").status == 2 * status);
  }
}
