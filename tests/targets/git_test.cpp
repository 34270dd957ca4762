#include "harness/repository.h"

using namespace preroll::testing;

TEST_CASE("--base compares with the merge base, and leaves the repository as it was") {
  const Repository repo;
  repo.write("k8s/web.yaml", deployment("web"));
  repo.write("k8s/db.yaml", deployment("db"));
  repo.write("k8s/gone.yaml", deployment("gone"));
  repo.commit();
  repo.shell(
      "git branch feature && sed -i s/app:1/app:9/ k8s/db.yaml && git commit -qam ahead && git checkout -q feature");
  repo.shell("echo '# aside' >>k8s/web.yaml && git stash -q && git rm -q k8s/gone.yaml && mkdir k8s/data .git/tmp");
  repo.shell("git mv k8s/db.yaml k8s/data/renamed.yaml && sed -i s/app:1/app:2/ k8s/web.yaml");
  repo.write("k8s/new.yaml", deployment("new"));

  const std::string fingerprint = "find . -type f -print0 | sort -z | xargs -0 sha256sum; ls .git/tmp";
  const std::string before = repo.shell(fingerprint);
  const std::string expected = ". db none\n. gone remove\n. new create\n. web rollout\n";
  CHECK(repo.report("TMPDIR=.git/tmp preroll plan --base main").plans == expected);
  CHECK(repo.report("cd k8s && preroll plan --base main").plans == expected);
  CHECK(repo.report("preroll plan --base main $PWD/k8s/web.yaml").plans == ". web rollout\n");
  CHECK(repo.shell(fingerprint) == before);
}

TEST_CASE("--base works on a first commit and in a worktree") {
  const Repository repo;
  repo.write("web.yaml", deployment("web"));
  repo.shell("git init -qb main");
  CHECK(repo.report("preroll plan --base HEAD").plans == ". web create\n");
  repo.commit();
  CHECK(repo.report("preroll plan --base HEAD~1").plans == ". web create\n");
  repo.shell("git worktree add -q linked && sed -i 's/replicas: 2/replicas: 3/' linked/web.yaml");
  CHECK(repo.report("cd linked && preroll plan --base main").plans == ". web scale\n");
}

TEST_CASE("a new environment is created, and the first one stays") {
  const Repository repo;
  repo.write("staging/web.yaml", deployment("web"));
  repo.commit();
  repo.write("prod/web.yaml", deployment("web"));
  CHECK(repo.report("preroll plan --base HEAD").plans == "prod web create\nstaging web none\n");
  repo.commit();
  repo.shell("mv prod production");
  CHECK(repo.report("preroll plan --base HEAD").plans == "production web none\nstaging web none\n");
  repo.shell("rm -r production");
  CHECK(repo.report("preroll plan --base HEAD").plans == ". web none\nprod web remove\n");
}

TEST_CASE("in a shallow clone, the command that --base suggests mends it") {
  const Repository repo;
  repo.write("web.yaml", deployment("web"));
  repo.commit();
  repo.shell("git checkout -qb feature && sed -i s/app:1/app:2/ web.yaml && git commit -qam new");
  for (const std::string base : {"main", "origin/main", "HEAD~1"}) {
    repo.shell("rm -rf clone && git clone -q --depth 1 file://$PWD clone");
    const Outcome refused = repo.attempt("cd clone && preroll plan --base " + base);
    CHECK(refused.status == 2);
    const std::size_t start = refused.err.find("`git fetch") + 1;
    REQUIRE(start > 0);
    repo.shell("cd clone && " + refused.err.substr(start, refused.err.rfind('`') - start));
    CHECK(repo.report("cd clone && preroll plan --base " + base).plans == ". web rollout\n");
  }
}

TEST_CASE("--base reads no file that it has no use for") {
  const Repository repo;
  repo.write("web.manifest", deployment("web"));
  repo.write("chart/Chart.yaml", "name: shop\n");
  repo.write("logo.png", "not fetched");
  repo.commit();
  repo.shell("rm -f .git/objects/$(git rev-parse HEAD:logo.png | sed 's|..|&/|')");
  CHECK(repo.report("preroll plan web.manifest --base HEAD").plans == ". web none\n");
}

TEST_CASE("--base refuses what has no history") {
  const Repository repo;
  repo.write("web.yaml", deployment("web"));
  CHECK(contains(repo.attempt("preroll plan --base HEAD").err, "not a git repository"));
  repo.commit();
  CHECK(contains(repo.attempt("preroll plan --base=--all").err, "no revision"));
  CHECK(contains(repo.attempt("preroll plan - --base HEAD <web.yaml").err, "standard input"));
}
