#include "harness/repository.h"

using namespace preroll::testing;

namespace {

void addOverlays(const Repository& repo) {
  repo.write("base/kustomization.yaml", "resources: [web.yaml]\n");
  repo.write("base/web.yaml", deployment("web"));
  repo.write("staging/kustomization.yaml", "resources: [../base]\n");
  repo.write("prod/kustomization.yaml", "resources: [../base]\nnamePrefix: prod-\npatches:\n  - path: more.yaml\n");
  repo.write("prod/more.yaml", "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n  replicas: 5\n");
}

void addChart(const Repository& repo) {
  repo.write("chart/Chart.yaml", "apiVersion: v2\nname: shop\nversion: 1.0.0\n");
  repo.write("chart/values.yaml", "image: app:1\npod:\n  resources:\n    limits:\n      cpu: 1\n");
  repo.write("chart/templates/web.yaml", deployment("web", "{{ .Values.image }}") + R"(          imagePullPolicy: Always
          resources:
            {{- toYaml .Values.pod.resources | nindent 12 }}
)");
}

}  // namespace

TEST_CASE("overlays are targets, and their bases and patches are checked through them", "[renderers]") {
  const Repository repo;
  addOverlays(repo);
  repo.write("prod/spare.yaml", "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: 9}\n");
  repo.write("extra/kustomization.yaml", "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n");
  repo.write("flux/kustomization.yaml", "resources: [../base/web.yaml]\n");
  repo.commit();
  repo.shell("echo 'images: [{name: app, newTag: \"2\"}]' >>staging/kustomization.yaml");
  const Summary summary = repo.report("preroll plan --base HEAD");
  CHECK(summary.outcome.status == 0);
  CHECK(summary.plans == "flux web none\nprod prod-web none\nstaging web rollout\n");
  CHECK(summary.skipped == "extra/kustomization.yaml: in an unused component\nprod/spare.yaml: unused patch\n");
}

TEST_CASE("a finding in an overlay points at the resource, the patch or the kustomization", "[renderers]") {
  const Repository repo;
  addOverlays(repo);
  repo.shell(
      "echo '          imagePullPolicy: Seldom' >>base/web.yaml && sed -i 's/replicas: 5/replicas: -5/' "
      "prod/more.yaml");
  repo.write("staging/kustomization.yaml", R"(resources: [../base]
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/minReadySeconds
        value: -7
)");
  CHECK(repo.report("preroll lint prod").errors == "base/web.yaml:16:28\nprod/more.yaml:6:13\n");
  CHECK(repo.report("preroll lint staging").errors == "base/web.yaml:16:28\nstaging/kustomization.yaml:7:16\n");
}

TEST_CASE("a target that does not render is named, and has no plan", "[renderers]") {
  const Repository repo;
  addOverlays(repo);
  repo.commit();
  repo.shell("rm prod/more.yaml");
  const Summary summary = repo.report("preroll plan --base HEAD");
  CHECK(summary.outcome.status == 2);
  CHECK(contains(summary.outcome.err, "prod was not rendered"));
  CHECK(summary.plans == "staging web none\n");

  repo.write("base/kustomization.yaml", "resources: [../staging]\n");
  CHECK(contains(repo.attempt("rm -r prod && preroll lint").err, "staging was not rendered"));
}

TEST_CASE("the base revision has the files that generators, links and submodules lead to", "[renderers]") {
  const Repository base;
  base.write("kustomization.yaml", "resources: [web.yaml]\n");
  base.write("web.yaml", deployment("web") + "          envFrom: [{configMapRef: {name: settings}}]\n");
  base.commit();
  const Repository repo;
  repo.write("app/kustomization.yaml",
             "resources: [../base]\nconfigMapGenerator: [{name: settings, envs: [a.env], files: [b=link]}]\n");
  repo.write("app/a.env", "A=1\n");
  repo.write("app/b.txt", "1\n");
  repo.shell("ln -s b.txt app/link && git init -q && git -c protocol.file.allow=always submodule -q add " +
             base.path() + " base");
  repo.commit();
  CHECK(repo.report("preroll plan --base HEAD").plans == "app web none\n");
  CHECK(repo.report("echo 2 >app/b.txt && preroll plan --base HEAD").plans == "app web rollout\n");
}

TEST_CASE("a renderer's error does not quote a Secret", "[renderers]") {
  const Repository repo;
  repo.write("literal/kustomization.yaml", "secretGenerator: [{name: db, literals: [password=hunter2, oops]}]\n");
  repo.write("nameless/kustomization.yaml", "resources: [db.yaml]\n");
  repo.write("nameless/db.yaml", "apiVersion: v1\nkind: Secret\nstringData: {password: hunter2}\n");
  repo.write("patch/kustomization.yaml", "patches:\n- patch: 'stringData: {password: hunter2}'\n");
  addChart(repo);
  repo.write("chart/values.yaml", "password: hunter2\n");
  repo.write("chart/values.schema.json", R"({"properties": {"password": {"pattern": "^.{12}"}}})");
  const Outcome outcome = repo.report("preroll lint").outcome;
  for (const char* target : {"chart", "literal", "nameless", "patch"})
    CHECK(contains(outcome.err, target + std::string(" was not")));
  CHECK_FALSE(contains(outcome.out + outcome.err, "hunter2"));
}

TEST_CASE("a finding in a chart points at the template or the values", "[renderers]") {
  const Repository repo;
  addChart(repo);
  CHECK(repo.report("preroll lint").outcome.status == 0);
  repo.shell("sed -i s/Always/Seldom/ chart/templates/web.yaml && sed -i 's/cpu: 1/cpu: -1/' chart/values.yaml");
  CHECK(repo.report("preroll lint").errors == "chart/templates/web.yaml:16:28\nchart/values.yaml:5:12\n");
  CHECK(repo.report("helm template chart | preroll lint -").outcome.status == 1);
}

TEST_CASE("declared targets are planned with the values that each side declares", "[renderers]") {
  const Repository repo;
  addChart(repo);
  repo.write("prod.yaml", "image: app:5\n");
  repo.write(
      ".preroll.yaml",
      "targets:\n- {name: prod, path: chart, values: [prod.yaml], namespace: shop}\n- {name: dev, path: chart}\n");
  repo.commit();
  repo.shell(
      "mv prod.yaml live.yaml && sed -i s/prod.yaml/live.yaml/ .preroll.yaml && sed -i s/app:1/app:2/ "
      "chart/values.yaml");
  const Summary summary = repo.report("preroll plan --base HEAD");
  CHECK(summary.plans == "dev web rollout\nprod web none\n");
  CHECK(contains(summary.outcome.out, "\"shop\""));
}

TEST_CASE("dependencies on disk need no network, and nothing is written beside the chart", "[renderers]") {
  const Repository repo;
  addChart(repo);
  const std::string head = "apiVersion: v2\nname: all\nversion: 1.0.0\ndependencies:\n- {name: shop, version: 1.0.0, ";
  repo.write("local/Chart.yaml", head + "repository: 'file://../chart'}\n");
  repo.write("packed/Chart.yaml", head + "repository: 'https://example.com'}\n");
  repo.write(".gitignore", "*.tgz\n");
  repo.shell("helm package chart --destination packed/charts");
  repo.commit();
  CHECK(repo.report("preroll plan local packed --base HEAD").plans == "local web none\npacked web none\n");
  CHECK(repo.shell("git status --short").empty());
}

TEST_CASE("a patch that is missing is named") {
  const Repository repo;
  repo.write("base/web.yaml", deployment("web"));
  repo.write("base/kustomization.yaml", "{resources: [web.yaml], patches: [{path: gone.yaml}]}\n");
  repo.write("prod/kustomization.yaml", "resources: [../base]\n");
  CHECK(contains(repo.attempt("preroll lint").err, "base/kustomization.yaml lists \"gone.yaml\""));
}

TEST_CASE("a finding about a template's text has the template's line, and a comment there silences it", "[renderers]") {
  const Repository repo;
  const auto lintWith = [&](const std::string& comment) {
    writeChart(repo, "shop", "1.0.0",
               "{{- define \"labels\" }}\n    app: shop\n{{- end }}\napiVersion: v1\nkind: ConfigMap\nmetadata:\n"
               "  name: settings\n  labels:\n" +
                   comment + "    app: shop\n    {{- include \"labels\" . }}\n");
    return repo.shell("preroll lint");
  };
  CHECK(contains(lintWith(""), "all.yaml:9:5: warning: \"app\" is set again, so kubectl drops its earlier value"));
  CHECK(contains(lintWith("    {{- /* preroll: ignore duplicate-key */}}\n"), "no findings"));
}
