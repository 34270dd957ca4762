// What --only-new leaves out, and that the answer is none the worse for it.

#include <cstdlib>

#include "harness/fleet.h"

namespace preroll::testing {
namespace {

void checkQuickAnswer(const Fleet& fleet, const std::string& edits) {
  INFO(edits);
  fleet.attempt(edits);
  const Summary whole = fleet.report("preroll plan --base HEAD");
  const Summary quick = fleet.report("preroll plan --base HEAD --only-new");
  fleet.write(".git/whole", whole.brought);
  fleet.write(".git/quick", quick.brought);
  fleet.shell("diff .git/whole .git/quick");
  CHECK(quick.outcome.err == whole.outcome.err);
  CHECK(quick.outcome.status == whole.outcome.status);
  fleet.shell("git reset -q --hard && git clean -qfd");
}

}  // namespace

// PREROLL_SEEDS=N tries N repositories in place of one.
TEST_CASE("after random edits, the quick answer is the one from rendering everything", "[renderers]") {
  const char* asked = std::getenv("PREROLL_SEEDS");
  for (unsigned seed = 1; seed <= parseInteger(asked != nullptr ? asked : "1").value_or(1); ++seed) {
    INFO("seed " << seed);
    const Fleet fleet(seed);
    REQUIRE(fleet.report("preroll lint").outcome.status == 0);
    std::mt19937 random(seed);
    std::vector<std::string> edits = Fleet::edits(random);
    std::ranges::shuffle(edits, random);
    // Each kind of edit is made once, alone or with up to three others.
    while (!edits.empty()) {
      std::string some;
      for (auto count = random() % 4 + 1; count > 0 && !edits.empty(); --count, edits.pop_back())
        some += edits.back() + '\n';
      checkQuickAnswer(fleet, some);
    }
  }
}

// Hidden, since it takes a minute.
TEST_CASE("after each edit by itself, the quick answer is the one from rendering everything", "[.][edits]") {
  const Fleet fleet(1);
  std::mt19937 random(1);
  for (const std::string& edit : Fleet::edits(random)) checkQuickAnswer(fleet, edit);
}

TEST_CASE("a changed workload is judged by what another target of its cluster holds", "[renderers]") {
  const Fleet fleet(1);
  const auto [judge, rule] = GENERATE(table<std::string, std::string>(
      {{"echo '  - range.yaml' >>platform/admission/kustomization.yaml", "stalled"},
       {"echo '  - policy.yaml' >>platform/admission/kustomization.yaml", "denied-by-policy"},
       {"sed -i 's|shop}|shop, labels: {pod-security.kubernetes.io/enforce: restricted}}|' "
        "platform/settings/namespace.yaml",
        "stalled"}}));
  fleet.shell(
      judge +
      "; sed -i s/app:1/app:2/ apps/overlay1/web.yaml; sed -i 's/app:2[$][{]TAG[}]/app:2/' apps/overlay1/web.yaml");
  fleet.commit();
  const std::string edit = "sed -i s/app:2/app:3/ apps/overlay1/web.yaml";
  CHECK(contains(fleet.attempt(edit + "; preroll plan --base HEAD --only-new --format json").out, rule));
  checkQuickAnswer(fleet, edit);
}

TEST_CASE("the work is in proportion to the change", "[renderers]") {
  const Fleet fleet(1);
  const std::string quick = "preroll plan --base HEAD --only-new";
  const std::string once = fleet.rendersOf("preroll lint");
  CHECK(once == "helm 12, kustomize 16");
  CHECK(fleet.rendersOf("preroll plan --base HEAD") == once);

  fleet.shell(
      "touch -d yesterday apps/*/*; echo more >>README.md; mkdir .github; echo 'on: push' >.github/ci.yaml; echo '{}' "
      ">renovate.json");
  CHECK(fleet.rendersOf(quick) == "helm 0, kustomize 0");
  CHECK(contains(fleet.shell(quick), "No target reads a file that has changed"));

  // The two parents, and then the one overlay for each side. The other cluster is not built at all.
  fleet.shell("sed -i s/app:1/app:2/ apps/overlay1/web.yaml");
  CHECK(fleet.rendersOf(quick) == "helm 1, kustomize 3");
  CHECK(contains(fleet.shell(quick), "targets that the change cannot reach"));

  // One parent for each side, the overlay that it renames, and one that shares something with that.
  fleet.shell("git checkout -q . && sed -i 's/name: overlay1,/name: renamed,/' fleet/targets.yaml");
  CHECK(fleet.rendersOf(quick) == "helm 1, kustomize 4");
}

TEST_CASE("a change that git does not show is not taken for none") {
  const Repository repo;
  repo.write("web.yaml", deployment("web"));
  repo.commit();
  const std::string hide = GENERATE("--assume-unchanged", "--skip-worktree");
  repo.shell("git update-index " + hide + " web.yaml; sed -i s/app:1/app:2/ web.yaml");
  CHECK(repo.report("preroll plan --base HEAD --only-new").plans == ". web rollout\n");
}

TEST_CASE("a change is seen in any encoding, behind a link, and in a repository inside") {
  const Repository repo;
  repo.write("other.yaml", deployment("other"));
  repo.write("linked.txt", deployment("linked"));
  repo.shell("ln -s linked.txt linked.yaml");
  repo.commit();
  repo.write(".git/web.yaml", deployment("web"));
  const std::string change = GENERATE("iconv -t UTF-16 .git/web.yaml >web.yaml", "sed -i s/app:1/app:2/ linked.txt",
                                      "git init -q inner && cp .git/web.yaml inner");
  repo.shell(change);
  const std::string brought = repo.report("preroll plan --base HEAD").brought;
  CHECK(!brought.empty());
  CHECK(repo.report("preroll plan --base HEAD --only-new").brought == brought);
}

TEST_CASE("a file of any name counts once something reads it", "[renderers]") {
  const Repository repo;
  repo.write("app/web.yaml", deployment("web") + "          envFrom: [{configMapRef: {name: notes}}]\n");
  repo.write("app/kustomization.yaml",
             "resources: [web.yaml]\nconfigMapGenerator: [{name: notes, files: [../docs/notes.md]}]\n");
  repo.write("docs/notes.md", "one\n");
  repo.commit();
  repo.write("docs/notes.md", "two\n");
  CHECK(repo.report("preroll plan --base HEAD --only-new").plans == "app web rollout\n");
}

TEST_CASE("a manifest that nothing applies starts no renderer") {
  const Repository repo;
  repo.program("kustomize", "exit 1");
  repo.write("clusters/prod/apps.yaml",
             "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: apps}\n"
             "spec: {path: ./apps, sourceRef: {kind: GitRepository, name: flux-system}}\n");
  repo.write("apps/kustomization.yaml", "resources: [web.yaml]\n");
  repo.write("apps/web.yaml", deployment("web"));
  repo.commit();
  repo.program("kustomize", "touch .git/started");
  repo.write("apps/unlisted.yaml", deployment("unlisted"));
  const Summary summary = repo.report("preroll plan --base HEAD --only-new");
  CHECK(summary.notes == "unapplied-file\n");
  CHECK(repo.attempt("test -e .git/started").status == 1);
}

}  // namespace preroll::testing
