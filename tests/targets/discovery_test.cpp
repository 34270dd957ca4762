#include "harness/repository.h"

using namespace preroll::testing;

TEST_CASE("a folder's other YAML is skipped, each file with its reason") {
  const Repository repo;
  repo.write("app/web.yaml", deployment("web"));
  repo.write(".github/workflows/ci.yml", "on: push\njobs: {}\n");
  repo.write("values.yaml", "kind: Deployment\nreplicas: 2\n");
  repo.write("skaffold.yaml", "apiVersion: skaffold/v3\nkind: Config\nmetadata: {name: shop}\n");
  repo.write("jinja.yaml", "apiVersion: v1\nkind: Pod\n{% if named %}\nmetadata: {}\n{% endif %}\n");
  repo.write("tsconfig.json", "{ // comment\n \"a\": [ }");
  repo.write("blank.yaml", "# nothing\n");
  repo.write("docs/sample.yaml", "apiVersion: v1\nkind: Nonsense\n");
  repo.write("docs/Chart.yaml", "name: sample\n");
  repo.write("library/Chart.yaml", "name: library\ntype: library\n");
  repo.shell("mkfifo pipe.yaml && ln -s .. app/loop && ln -s nowhere dangling.yaml");

  const Summary summary = repo.report("preroll lint --exclude 'docs/**'");
  CHECK(summary.outcome.status == 0);
  CHECK(summary.objects == 1);
  CHECK(summary.skipped == R"(.github/workflows/ci.yml: not Kubernetes
app/loop: link to a folder already seen
blank.yaml: empty
dangling.yaml: not a regular file
docs: excluded
jinja.yaml: template
library: library chart
pipe.yaml: not a regular file
skaffold.yaml: for another tool
tsconfig.json: not Kubernetes
values.yaml: not Kubernetes
)");
  CHECK(repo.report("preroll lint values.yaml").outcome.status == 1);
  CHECK(repo.report("true | preroll lint -").outcome.status == 1);
}

TEST_CASE("a broken manifest in a folder is an error, also if it quotes a template") {
  const Repository repo;
  repo.write("alert.yaml", "apiVersion: v1\nkind: ConfigMap\ndata:\n  text: \"{{ .name }}\"\n  a: b: c\n");
  repo.write("no-version.yaml", "kind: ConfigMap\nmetadata: {name: a}\n");
  CHECK(repo.report("preroll lint").errors == "alert.yaml:5:7\nno-version.yaml:1:1\n");
}

TEST_CASE("what is ignored is what git ignores") {
  const Repository repo;
  repo.write(".gitignore",
             "# note\n*.gen.yaml\n!keep.gen.yaml\n/top.yaml\nout/\na/**/deep.yaml\nb/**\n!b/x.yaml\n[xy]1.yaml \n");
  repo.write("a/.gitignore", "!again.gen.yaml\r\n/own.yaml\n");
  repo.shell(R"(git init -q && echo local.yaml >.git/info/exclude
    for folder in . a a/b a/b/out b b/c out; do
      mkdir -p $folder
      for name in {z,keep,again}.gen top deep own x x1 local; do echo 'a: 1' >$folder/$name.yaml; done
    done)");
  for (const std::string folder : {".", "a", "a/b"}) {
    const std::string seen = repo.shell("preroll lint --allow-empty --verbose " + folder +
                                        R"( | sed -n 's/^skipped \(.*\): not Kubernetes/\1/p' | sort)");
    CHECK_FALSE(seen.empty());
    CHECK(seen == repo.shell("git ls-files --others --exclude-standard " + folder + " | grep yaml$ | sort"));
  }
}

TEST_CASE("one object in two folders makes two environments") {
  const Repository repo;
  for (const std::string side : {"old", "new"}) {
    repo.write(side + "/prod/apps/web.yaml", deployment("web", side == "new" ? "app:2" : "app:1"));
    repo.write(side + "/prod/data/db.yaml", deployment("db"));
    repo.write(side + "/staging/web.yaml", deployment("web", "app:2"));
    repo.write(side + "/shared/cache.yaml", deployment("cache"));
  }
  CHECK(repo.report("preroll plan new --from old").plans ==
        "new cache none\nnew/prod db none\nnew/prod web rollout\nnew/staging web none\n");
  CHECK(repo.report("preroll plan new --from old/staging/web.yaml").plans ==
        "new cache create\nnew/prod db create\nnew/prod web none\nnew/staging web none\n");
}

TEST_CASE("a SOPS Secret is checked but for its values") {
  const Repository repo;
  const std::string rest = R"(type: kubernetes.io/dockerconfigjson
data:
  .dockerconfigjson: ENC[AES256_GCM,data:AA,type:str]
sops: {mac: "ENC[AES256_GCM,data:AA,type:str]"}
)";
  repo.write("good.yaml", "apiVersion: v1\nkind: Secret\nmetadata: {name: good}\n" + rest);
  repo.write("bad.yaml", "apiVersion: v1\nkind: Secret\nmetadata: {name: Bad}\n" + rest);
  const Summary summary = repo.report("preroll lint");
  CHECK(summary.errors == "bad.yaml:3:18\n");
  CHECK(summary.notes == "encrypted-values\nencrypted-values\n");
}

TEST_CASE("a variable is a note until it has a value, which is then checked in its place") {
  const Repository repo;
  repo.write("web.yaml", deployment("web") + R"(          command: [sh, -c, "echo ${WAIT}"]
          env: [{name: WAIT, value: "${WAIT}"}]
  minReadySeconds: ${WAIT:=5}
)");
  repo.write("old/web.yaml", deployment("web"));
  CHECK(repo.report("preroll lint web.yaml").notes == "unresolved-variable\n");
  const Summary good = repo.report("preroll plan web.yaml --from old --var WAIT=3");
  CHECK((good.errors + good.notes).empty());
  CHECK(contains(good.outcome.out, "echo ${WAIT}"));
  CHECK(repo.report("preroll lint web.yaml --var WAIT=-3").errors == "web.yaml:18:20\n");
}

TEST_CASE("an address among a kustomization's own values is not something to fetch") {
  const Repository repo;
  repo.write("web.txt", deployment("web"));
  repo.program("kustomize", "cat web.txt");
  repo.write("kustomization.yaml",
             "configMapGenerator: [{name: a, options: {annotations: {path: 'https://example.com'}}}]\n");
  CHECK(repo.report("preroll lint").objects == 1);
}

TEST_CASE("what needs the network is named, and no renderer is started for it") {
  const Repository repo;
  repo.program("kustomize", "touch started");
  repo.program("helm", "[[ $1 == env ]] || touch started");
  repo.write("web.yaml", deployment("web"));
  repo.write("base/kustomization.yaml", "resources: ['https://user:hunter2@example.com/shop//base?ref=v1']\n");
  repo.write("overlay/kustomization.yaml", "resources: [../base]\n");
  repo.write("chart/Chart.yaml",
             "name: shop\ndependencies: [{name: db, version: 1.0.0, repository: 'oci://example.com'}]\n");
  const Summary found = repo.report("preroll lint");
  CHECK(found.outcome.status == 0);
  CHECK(found.skipped == "chart: needing the network\noverlay: needing the network\n");
  CHECK(found.notes == "unrendered-target\nunrendered-target\n");
  CHECK_FALSE(contains(found.outcome.out, "hunter2"));
  CHECK(repo.report("preroll lint overlay").outcome.status == 2);
  repo.shell("test ! -e started");
}
