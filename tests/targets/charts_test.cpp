// Charts, through the real helm.

#include "harness/repository.h"
#include "targets/render/helm/stand_ins.h"

using namespace preroll::testing;

namespace {

std::string withAnnotation(const std::string& value) {
  std::string text = deployment("web") + "          envFrom: [{secretRef: {name: keys}}]\n";
  return text.insert(text.find("      labels:"), "      annotations: {a: '" + value + "'}\n");
}

std::string secretWith(const std::string& value) {
  return "---\napiVersion: v1\nkind: Secret\nmetadata: {name: keys}\ndata:\n  a: " + value + '\n';
}

std::string dependsOn(const std::string& entry) { return "dependencies: [{name: db, " + entry + "}]\n"; }

const std::string remote = "repository: 'https://example.com'";

/// A chart `db` whose workload is named after its version, packaged into that folder.
void packageDb(const Repository& repo, const std::string& version, const std::string& folder) {
  const Repository source;
  writeChart(source, "db", version, deployment("v" + version.substr(0, 1) + version.substr(2, 1)));
  source.shell("helm package db --destination " + repo.path() + '/' + folder);
}

}  // namespace

TEST_CASE("stand-ins replace only what a template would evaluate") {
  using preroll::targets::withStandIns;
  for (const char* text : {"lookup now {{ .lookup $now .Values.now }}", R"({{ "lookup }} \" now" `now` '"' }})",
                           "{{- /* now }} lookup */ -}}", "{{ \"open"}) {
    CHECK(withStandIns(text) == text);
  }
  const std::string piped = R"( | include "preroll.lookup" | fromJson )";
  CHECK(withStandIns("{{ (lookup a (b | c)\n d).data | e }}") == "{{ (list a (b | c)\n d" + piped + ").data | e }}");
  CHECK(withStandIns("{{- if lookup a -}}") == "{{- if list a " + piped + "-}}");
}

TEST_CASE("a value that lookup keeps is stable under Helm, and not under Argo CD", "[renderers]") {
  const Repository repo;
  const std::string kept =
      R"({{ dig "data" "a" (randAlphaNum 9 | b64enc) (lookup "v1" "Secret" .Release.Namespace "keys") }})";
  writeChart(repo, "shop", "1.0.0", withAnnotation(kept) + secretWith(kept));
  repo.commit();
  const Summary same = repo.report("preroll plan --base HEAD");
  CHECK(same.plans == "shop web none\n");
  CHECK(same.changes.empty());
  CHECK(same.warnings.empty());

  const Summary argo = repo.report("preroll plan --base HEAD --applier argocd");
  CHECK(argo.plans == "shop web rollout\n");
  CHECK(argo.warnings == "rolls-every-upgrade web\n");
  CHECK(repo.report("preroll plan --base HEAD --applier argocd").outcome.out == argo.outcome.out);
}

TEST_CASE("what is made anew rolls the pods on every upgrade, or leaves them stale", "[renderers]") {
  const Repository repo;
  writeChart(repo, "timed", "1.0.0", withAnnotation("{{ now.Unix }}"));
  writeChart(repo, "stale", "1.0.0",
             withAnnotation(R"({{ date "2006" now }})") + secretWith("{{ randAlphaNum 9 | b64enc }}"));
  repo.commit();
  const Summary summary = repo.report("preroll plan --base HEAD");
  CHECK(summary.plans == "stale web none\ntimed web rollout\n");
  CHECK(summary.warnings == "rolls-every-upgrade web\nstale-config web\n");
}

TEST_CASE("Capabilities has the version's APIs, the cluster's CRDs and those that are given", "[renderers]") {
  const Repository repo;
  writeChart(repo, "shop", "1.0.0",
             deployment(R"(a{{ range list "policy/v1beta1" "apps/v1/Deployment" "a.io/v1" "b.io/v1/B" }})"
                        R"({{ $.Capabilities.APIVersions.Has . | ternary 1 0 }}{{ end }})"),
             "kubeVersion: '>=1.34.1-0'\n");
  repo.write("there.txt",
             "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: bs.b.io},\n"
             " spec: {group: b.io, names: {kind: B}, versions: [{name: v1, served: true}]}}");
  CHECK(repo.report("preroll plan shop --kubernetes-version 1.34").plans == "shop a0100 rollout\n");
  CHECK(repo.report("preroll plan shop --api-versions x/v1,a.io/v1 --cluster there.txt").plans ==
        "shop a0111 rollout\n");
  CHECK(repo.attempt("preroll lint shop --kubernetes-version 1.34.0").status == 2);
}

TEST_CASE("values, the release and the namespace are given as to Helm", "[renderers]") {
  const Repository repo;
  writeChart(repo, "shop", "1.0.0",
             deployment("{{ .Release.Name }}-{{ .Release.Namespace }}-{{ .Values.a }}{{ kindOf .Values.b }}"));
  repo.write("eu,us.yaml", "a: file\nb: 1\n");
  CHECK(repo.report("preroll plan shop -f eu,us.yaml --release r -n n").plans == "shop r-n-filefloat64 rollout\n");
  CHECK(repo.report("preroll plan shop --set-string b=2 --set a=set,b=3 -f eu,us.yaml").plans ==
        "shop shop-default-setstring rollout\n");

  writeChart(repo, "shop", "1.0.0", deployment(R"(a{{ len (splitList "," .Values.text) }}{{ len .Values.list }})"));
  repo.write(".preroll.yaml", "set: {text: 'x,y'}\ntargets: [{name: t, path: shop, set: {list: '{a,b,c}'}}]\n");
  CHECK(repo.report("preroll plan").plans == "t a23 rollout\n");
  repo.write("web.yaml", deployment("web"));
  CHECK(contains(repo.attempt("preroll lint web.yaml").err, "no target is a chart"));
}

TEST_CASE("each ci values file is linted, and none is planned", "[renderers]") {
  const Repository repo;
  writeChart(repo, "shop", "1.0.0", deployment("web", R"({{ required "an image" .Values.image }})"));
  repo.write("shop/ci/good-values.yaml", "image: app:1\n");
  repo.write("shop/ci/other.yaml", "image: 1\n");
  const Summary good = repo.report("preroll plan");
  CHECK(good.outcome.status == 0);
  CHECK(good.notes + good.plans == "unrendered-target\n");
  repo.write("shop/ci/bad-values.yaml", "image: 1\n");
  CHECK(repo.report("preroll lint").failing == "wrong-type spec.template.spec.containers[0].image\n");
  CHECK(repo.report("preroll lint --set image=app:1").outcome.status == 0);
}

TEST_CASE("a values file that no target uses is a change that was not planned", "[renderers]") {
  const Repository repo;
  writeChart(repo, "shop", "1.0.0", deployment("web"));
  repo.write("shop/values.yaml", "tag: 1\n");
  for (const char* file : {"shop/values-prod.yaml", "envs/prod.yaml"}) repo.write(file, "tag: 2\n");
  repo.write("tool.yaml", "tag: 2\nstages: []\n");
  repo.commit();
  CHECK(repo.report("echo '# why' >>envs/prod.yaml; sed -i s/2/3/ tool.yaml; preroll plan --base HEAD --max-pods 9")
            .outcome.status == 0);
  CHECK(repo.report("sed -i s/2/3/ */*prod.yaml; preroll plan --base HEAD --max-pods 9").errors ==
        "envs/prod.yaml:1:1\nshop/values-prod.yaml:1:1\n");
  CHECK(repo.report("preroll plan --base HEAD --max-pods 9 -f envs/prod.yaml").outcome.status == 0);
  CHECK(repo.report("preroll plan --max-pods 9").outcome.status == 0);
}

TEST_CASE("a dependency is found by its name and version, and no other stands in", "[renderers]") {
  const Repository repo;
  const std::string plan = "HELM_CACHE_HOME=$PWD/cache preroll plan charts/shop ";
  writeChart(repo, "charts/shop", "1.0.0", "", dependsOn("version: ^1.1.0, " + remote));
  packageDb(repo, "1.0.0", "charts/shop/charts");
  const Outcome missing = repo.attempt(plan);
  CHECK(missing.status == 2);
  CHECK(contains(missing.err, "the chart db ^1.1.0"));
  CHECK(contains(missing.err, "--charts"));

  packageDb(repo, "1.2.0", "cache/repository");
  CHECK(repo.report(plan).plans == "charts/shop v12 rollout\n");
  for (const char* version : {"1.3.0", "1.4.0", "2.0.0"}) packageDb(repo, version, "store/deep");
  CHECK(repo.report(plan + "--charts store").plans == "charts/shop v14 rollout\n");
  writeChart(repo, "charts/db", "1.5.0", deployment("v15"));
  CHECK(repo.report(plan + "--charts store").plans == "charts/shop v15 rollout\n");

  repo.write("charts/shop/Chart.lock", dependsOn("version: 1.3.0"));
  CHECK(repo.report(plan + "--charts store").plans == "charts/shop v13 rollout\n");
  CHECK(repo.report(plan).notes == "assumed-dependency\n");
}

TEST_CASE("today's archive does not stand in for the version before a bump", "[renderers]") {
  const Repository repo;
  repo.write(".gitignore", "*.tgz\n");
  writeChart(repo, "shop", "1.0.0", "", dependsOn("version: 1.x, " + remote));
  repo.write("shop/Chart.lock", dependsOn("version: 1.0.0"));
  repo.commit();
  repo.write("shop/Chart.lock", dependsOn("version: 1.1.0"));
  packageDb(repo, "1.1.0", "shop/charts");
  CHECK(repo.report("preroll plan shop --base HEAD --min-available 1").failing == "unplanned-change\n");
}

TEST_CASE("a local dependency is taken as it is now, under each alias, without what it ignores", "[renderers]") {
  const Repository repo;
  const std::string entry = "{name: db, version: 1.0.0, repository: 'file://../db', alias: ";
  writeChart(repo, "shop", "1.0.0", "", "dependencies: [" + entry + "a}, " + entry + "b}]\n");
  packageDb(repo, "1.0.0", "shop/charts");
  writeChart(repo, "db", "1.0.0", deployment("'{{ .Chart.Name }}'"));
  repo.write("db/templates/draft.yaml", deployment("Draft"));
  CHECK(contains(repo.report("preroll lint shop").errors, "db/templates/draft.yaml:4:9"));
  repo.write("db/.helmignore", "draft.yaml\n");
  CHECK(repo.report("preroll plan shop").plans == "shop a rollout\nshop b rollout\n");
}

TEST_CASE("a missing dependency matters only if it is switched on", "[renderers]") {
  const Repository repo;
  writeChart(repo, "shop", "1.0.0", deployment("web"), dependsOn("version: 2.x, condition: db.enabled, " + remote));
  CHECK(repo.report("preroll plan shop --set db.enabled=false").plans == "shop web rollout\n");
  CHECK(contains(repo.attempt("preroll plan shop").err, "needs the chart db 2.x"));

  repo.write("shop/values.yaml", "db: {enabled: false}\n");
  repo.write("shop/ci/db-values.yaml", "db: {enabled: true}\n");
  const Summary tried = repo.report("preroll lint shop");
  CHECK(tried.outcome.status == 0);
  CHECK(tried.notes == "unrendered-target\n");
  repo.write("shop/templates/own.yaml", R"({{ fail "its own fault" }})");
  CHECK(contains(repo.attempt("preroll lint --set a=b").err, "its own fault"));
}

TEST_CASE("a chart that does not render gives Helm's reason at the template's line, and no value", "[renderers]") {
  const Repository repo;
  writeChart(repo, "shop", "1.0.0", "\n\n{{ fail (print \"too weak: \" .Values.password) }}");
  const std::string failed = repo.attempt("mv shop app && preroll lint app --set password=opal7quince").err;
  CHECK(contains(failed, "app/templates/all.yaml:3:"));
  CHECK(contains(failed, "too weak"));
  CHECK_FALSE(contains(failed, "opal7quince"));

  repo.write("app/templates/all.yaml", "{{- /*\n\n\n*/ -}}\n" + deployment("web", "{{ .Values.image }}"));
  CHECK(contains(repo.attempt("preroll lint app --set 'image=a: b'").err, "app/templates/all.yaml:19:"));
}

TEST_CASE("a chart under kustomize may lie above it, and is rendered for the version", "[renderers]") {
  const Repository repo;
  writeChart(repo, "charts/web", "1.0.0", deployment("v{{ .Capabilities.KubeVersion.Minor }}"));
  repo.write("charts/web/values.yaml", "{}");
  repo.write("prod/kustomization.yaml",
             "helmGlobals: {chartHome: ../charts}\nhelmCharts: [{name: web, releaseName: web}]\n");
  repo.commit();
  CHECK(repo.report("preroll plan prod --kubernetes-version 1.30").plans == "prod v30 rollout\n");
}

TEST_CASE("a chart that kustomize fetches stays out of the working tree") {
  const Repository repo;
  repo.write("app/kustomization.yaml",
             "helmCharts: [{name: web, repo: 'https://example.com'}]\nresources: [web.yaml]\n");
  repo.write("app/web.yaml", deployment("web"));
  repo.program("kustomize", "mkdir $2/charts; cat $2/web.yaml");
  CHECK(repo.report("preroll lint app --allow-network").objects == 1);
  repo.shell("test ! -e app/charts");
}

TEST_CASE("values and the cluster's objects may come through a pipe, for both sides", "[renderers]") {
  const Repository repo;
  writeChart(repo, "shop", "1.0.0", deployment(R"({{ .Values.a }}{{ (lookup "v1" "ConfigMap" "x" "c").data.b }})"));
  repo.commit();
  const std::string found = "{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: x}, data: {b: two}}";
  CHECK(repo.report("echo 'a: one' | preroll plan --base HEAD -f - --cluster <(echo '" + found + "')").plans ==
        "shop onetwo none\n");
  repo.write("there.yaml", found);
  CHECK(repo.report("preroll plan --base HEAD -f <(echo 'a: one') --cluster there.yaml").changes.empty());
}

TEST_CASE("a release deletes what leaves it, also if its chart moves or another takes the object", "[renderers]") {
  const Repository repo;
  const std::string settings = "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}\n";
  writeChart(repo, "shop", "1.0.0", deployment("web") + settings);
  repo.commit();
  writeChart(repo, "shop", "1.0.0", deployment("web"));
  writeChart(repo, "other", "1.0.0", settings);
  const Summary taken = repo.report("preroll plan --base HEAD --applier helm4");
  CHECK(taken.changes == "create ConfigMap settings helm4\ndelete ConfigMap settings helm4\n");
  CHECK(taken.warnings == "not-owned settings\n");

  repo.shell("rm -r other && mkdir charts && mv shop charts");
  for (const std::string path : {".", "charts/shop"}) {
    CHECK(repo.report("preroll plan --base HEAD --applier helm4 " + path).changes ==
          "delete ConfigMap settings helm4\n");
  }
}

TEST_CASE("Helm does not take over what another release or kubectl has made", "[renderers]") {
  const Repository repo;
  repo.write("web.yaml", deployment("web"));
  repo.commit();
  writeChart(repo, "shop", "1.0.0", deployment("web"));
  CHECK(repo.report("rm web.yaml && preroll plan --base HEAD").warnings == "not-owned web\n");

  repo.write(".preroll.yaml", "targets: [{path: shop, release: blue}]\n");
  repo.commit();
  CHECK(repo.report("sed -i s/blue/green/ .preroll.yaml && preroll plan --base HEAD").failing ==
        "not-owned metadata.name\n");
}

TEST_CASE("a chart that refuses to upgrade fails only once it is touched", "[renderers]") {
  const Repository repo;
  writeChart(repo, "shop", "1.0.0",
             withAnnotation(R"({{ if .Release.IsUpgrade }}{{ fail "no password" }}{{ end }}{{ randAlpha 9 }})"));
  repo.commit();
  const Summary untouched = repo.report("preroll plan --base HEAD");
  CHECK(untouched.notes + untouched.plans == "unknown-old-side\nshop web none\n");
  const Outcome touched = repo.attempt("sed -i s/1.0.0/1.1.0/ shop/Chart.yaml && preroll plan --base HEAD");
  CHECK(touched.status == 2);
  CHECK(contains(touched.err, "no password"));
}
