#include "harness/fleet.h"

#include <algorithm>

#include "support/format.h"

namespace preroll::testing {
namespace {

// The applications are overlay1 to overlay3 and release1 to release3.
constexpr unsigned ofEachKind = 3;

std::string flux(const std::string& name, const std::string& path, const std::string& more = "") {
  return fmt::format(
      "---\napiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {{name: {}, namespace: shop}}\n"
      "spec:\n  path: ./{}\n  prune: true\n  sourceRef: {{kind: GitRepository, name: flux-system}}\n{}",
      name, path, more);
}

std::string release(const std::string& name, const std::string& chart, const std::string& more = "") {
  return fmt::format(
      "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata:\n  name: {}\nspec:\n  chart:\n    spec:\n"
      "      chart: ./charts/{}\n      reconcileStrategy: Revision\n      sourceRef: {{kind: GitRepository, name: "
      "own}}\n{}",
      name, chart, more);
}

std::string definition(const std::string& kind, const std::string& group) {
  return fmt::format(
      "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {{name: {0}s.{1}}}\nspec:\n"
      "  group: {1}\n  scope: Namespaced\n  names: {{kind: {2}, plural: {0}s}}\n  versions:\n"
      "    - name: v1\n      served: true\n      storage: true\n      schema:\n        openAPIV3Schema:\n"
      "          type: object\n          properties: {{size: {{type: integer, maximum: 9}}}}\n",
      lowercase(kind), group, kind);
}

std::string config(const std::string& name, const std::string& data) {
  return fmt::format("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {}\ndata:\n  {}\n", name, data);
}

std::string reloaded(std::string workload) {
  replaceAll(workload, "\nspec:\n", "\n  annotations: {reloader.stakater.com/auto: 'true'}\nspec:\n");
  return workload + "          envFrom: [{configMapRef: {name: common}}]\n";
}

/// Writes the files with a kustomization that lists them.
void writeOverlay(const Scratch& repo, const std::string& folder,
                  const std::vector<std::pair<std::string, std::string>>& files, const std::string& more = "") {
  std::string kustomization = "namespace: shop\n" + more + "resources:\n";
  for (const auto& [name, text] : files) {
    if (!text.empty()) repo.write(fmt::format("{}/{}", folder, name), text);
    kustomization += "  - " + name + '\n';
  }
  repo.write(folder + "/kustomization.yaml", kustomization);
}

void writeCharts(const Scratch& repo) {
  std::string workload = deployment("NAME", "app:{{ .Values.tag }}");
  replaceAll(workload, "NAME", "'{{ .Release.Name }}'");
  writeChart(repo, "charts/service", "1.0.0", workload + "{{- include \"extra\" . }}\n",
             "dependencies: [{name: library, version: 1.0.0, repository: 'file://../library'}]\n");
  repo.write("charts/service/values.yaml", "tag: 1\n");
  repo.write("charts/library/Chart.yaml", "apiVersion: v2\nname: library\nversion: 1.0.0\ntype: library\n");
  repo.write("charts/library/templates/_extra.tpl",
             "{{ define \"extra\" }}\n          args: [first{{ if .Capabilities.APIVersions.Has "
             "\"probes.example.com/v1/Probe\" }}, probed{{ end }}]\n{{ end }}\n");
  writeChart(repo, "charts/reloaded", "1.0.0", reloaded(workload));
  repo.write("charts/reloaded/values.yaml", "tag: 1\n");
  writeChart(repo, "charts/operator", "1.0.0", definition("Gadget", "gadgets.example.com"));
  writeChart(repo, "charts/alone", "1.0.0", deployment("alone"));
}

void writeArgoCd(const Scratch& repo) {
  writeChart(repo, "argo/root", "1.0.0", R"({{- range $name, $tag := .Values.tags }}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: {{ $name }}, namespace: argocd}
spec:
  destination: {name: in-cluster, namespace: edge}
  source:
    repoURL: https://git.example.com/shop/platform.git
    path: charts/reloaded
    helm: {valueFiles: [/values/{{ $name }}.yaml], values: "tag: {{ $tag }}"}
{{- end }}
)");
  repo.write("argo/root/templates/tools.yaml",
             "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: tools, namespace: argocd}\nspec:\n"
             "  destination: {name: in-cluster, namespace: argocd}\n"
             "  source: {repoURL: 'https://git.example.com/shop/platform.git', path: argo/tools}\n");
  writeChart(repo, "argo/tools", "1.0.0",
             "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: cache, namespace: argocd}\nspec:\n"
             "  destination: {name: in-cluster, namespace: edge}\n"
             "  source: {repoURL: 'https://charts.example.com', chart: cache, targetRevision: 1.0.0}\n");
  writeChart(repo, "store/cache", "1.0.0", deployment("cache"));
  repo.write(".preroll.yaml", "charts: [store]\n");
  repo.write("argo/root/values.yaml", "tags:\n  east: 1\n  west: 1\n");
  for (const char* name : {"values/east.yaml", "values/west.yaml"}) repo.write(name, "unused: 1\n");
}

/// The overlay applies none of these until an edit lists them, since each brings all others into reach.
void writeAdmission(const Scratch& repo) {
  writeOverlay(repo, "platform/admission",
               {{"account.yaml", "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: spare}\n"}});
  repo.write(
      "platform/admission/range.yaml",
      "apiVersion: v1\nkind: LimitRange\nmetadata: {name: bounds}\nspec: {limits: [{type: Pod, min: {cpu: 1}}]}\n");
  repo.write("platform/admission/policy.yaml", R"(apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: few}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: ['*'], resources: ['*']}]}
  validations: [{expression: "object.spec.template.spec.containers[0].image == 'app:2'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: few}
spec: {policyName: few, validationActions: [Deny], matchResources: {namespaceSelector: {matchExpressions: [{key: tier, operator: DoesNotExist}]}}}
)");
}

/// Its root is an overlay that applies itself, and a variable says which folder it has.
void writeEdgeCluster(const Scratch& repo) {
  writeOverlay(repo, "clusters/edge",
               {{"sync.yaml", flux("flux-system", "clusters/edge", "  postBuild: {substitute: {SIZE: small}}\n")},
                {"site.yaml", flux("site", "sites/${SIZE}")}});
  std::string own = release("site", "site");
  replaceAll(own, "name: own", "name: flux-system");
  writeOverlay(repo, "sites/small", {{"release.yaml", own}, {"../../bases/worker", ""}});
  repo.write("sites/large/web.yaml", deployment("large"));
  writeChart(repo, "charts/site", "1.0.0", deployment("site"));
}

}  // namespace

Fleet::Fleet(unsigned seed) {
  std::mt19937 random(seed);
  const auto shuffled = [&](std::vector<std::string> needs) {
    std::ranges::shuffle(needs, random);
    return needs;
  };
  writeCharts(*this);
  writeArgoCd(*this);
  write("README.md", "A fleet.\n");
  write("values/shared.yaml", "tag: 1\n");
  write("components/quick/kustomization.yaml",
        "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\npatches:\n"
        "  - target: {kind: Deployment}\n    patch: '- {op: add, path: /spec/minReadySeconds, value: 1}'\n");
  writeOverlay(*this, "bases/worker", {{"worker.yaml", deployment("worker")}});
  writeOverlay(*this, "sandbox", {{"../bases/worker", ""}});
  writeOverlay(*this, "platform/sources",
               {{"own.yaml",
                 "apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {name: own}\n"
                 "spec: {url: 'https://git.example.com/shop/platform.git'}\n"}});
  writeOverlay(*this, "platform/kinds", {{"widget.yaml", definition("Widget", "widgets.example.com")}});
  writeOverlay(*this, "platform/probes",
               {{"probe.yaml", "apiVersion: probes.example.com/v1\nkind: Probe\nmetadata: {name: up}\n"}});
  writeOverlay(*this, "platform/operator", {{"release.yaml", release("operator", "operator")}});
  writeOverlay(*this, "platform/settings",
               {{"namespace.yaml", "apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n"},
                {"variables.yaml", config("variables", "TAG: '1'")},
                {"values.yaml", config("given", "values.yaml: 'tag: 1'")},
                {"common.yaml", config("common", "level: '1'")}});
  writeAdmission(*this);
  std::string targets;
  for (const std::string name : {"sources", "kinds", "probes", "operator", "settings", "admission"})
    targets += flux(name, "platform/" + name);

  const auto overlayNeeds = shuffled({"variables", "reloader", "base"});
  const auto kinds =
      shuffled({"widgets.example.com/v1\nkind: Widget", "gadgets.example.com/v1\nkind: Gadget", "v1\nkind: ConfigMap"});
  const auto releaseNeeds =
      shuffled({"      valuesFiles: [values/shared.yaml]\n", "  valuesFrom: [{kind: ConfigMap, name: given}]\n", ""});
  for (unsigned at = 0; at < ofEachKind; ++at) {
    const std::string overlay = fmt::format("overlay{}", at + 1);
    const std::string& need = overlayNeeds[at];
    const std::string workload = deployment(overlay, need == "variables" ? "app:1${TAG}" : "app:1");
    const std::string extra = fmt::format("apiVersion: {}\nmetadata: {{name: {}}}\n{}", kinds[at], overlay,
                                          kinds[at].ends_with("Map") ? "" : "size: 5\n");
    std::vector<std::pair<std::string, std::string>> files = {
        {"web.yaml", need == "reloader" ? reloaded(workload) : workload}, {"extra.yaml", extra}};
    if (need == "base") files.emplace_back("../../bases/worker", "");
    writeOverlay(*this, "apps/" + overlay, files, random() % 2 == 0 ? "components: [../../components/quick]\n" : "");
    targets += flux(overlay, "apps/" + overlay,
                    need == "variables" ? "  postBuild: {substituteFrom: [{kind: ConfigMap, name: variables}]}\n" : "");

    const std::string name = fmt::format("release{}", at + 1);
    writeOverlay(*this, "apps/" + name,
                 {{"release.yaml", release(name, releaseNeeds[at].empty() ? "reloaded" : "service", releaseNeeds[at]) +
                                       (at > 0 ? fmt::format("  dependsOn: [{{name: release{}}}]\n", at) : "")}});
    targets += flux(name, "apps/" + name);
  }
  writeOverlay(*this, "fleet", {{"targets.yaml", targets}});
  write("clusters/prod/fleet.yaml", flux("fleet", "fleet"));
  writeEdgeCluster(*this);
  shell("git init -qb main && git remote add origin https://git.example.com/shop/platform.git");
  commit();
}

std::vector<std::string> Fleet::edits(std::mt19937& random) {
  std::vector<std::string> scripts = {
      "echo more >>README.md",
      "sed -i s/app:1/app:2/ apps/$O/web.yaml",
      "sed -i 's/replicas: 2/replicas: -2/' apps/$O/web.yaml",
      "sed -i s/app:1/app:2/ bases/worker/worker.yaml",
      "sed -i 's/value: 1/value: -1/' components/quick/kustomization.yaml",
      "sed -i 's/size: 5/size: 50/' apps/*/extra.yaml",
      "sed -i 's/maximum: 9/maximum: 4/' platform/kinds/widget.yaml",
      "sed -i 's/maximum: 9/maximum: 4/' charts/operator/templates/all.yaml",
      "sed -i s/1/2/ values/shared.yaml",
      "echo 'tag: 3' >values/east.yaml; sed -i 's/, values: .*/}/' argo/root/templates/all.yaml",
      "sed -i 's/west: 1/west: 2/' argo/root/values.yaml",
      "sed -i s/app:1/app:2/ store/cache/templates/all.yaml",
      "sed -i s/small/large/ clusters/edge/sync.yaml",
      "sed -i s/app:1/app:2/ charts/site/templates/all.yaml",
      "sed -i s/app:1/app:2/ sites/large/web.yaml",
      "sed -i /bases/d sites/small/kustomization.yaml",
      "rm -f sites/small/kustomization.yaml",
      "sed -i /west/d argo/root/values.yaml",
      "sed -i \"s/'1'/'2'/\" platform/settings/variables.yaml",
      "sed -i \"s/'1'/'2'/\" platform/settings/common.yaml",
      "sed -i 's/tag: 1/tag: 2/' platform/settings/values.yaml",
      "sed -i /namespace.yaml/d platform/settings/kustomization.yaml",
      "sed -i s/shop.platform/other/ platform/sources/own.yaml",
      "sed -i s/first/second/ charts/library/templates/_extra.tpl",
      "sed -i 's/replicas: 2/replicas: 3/' charts/service/templates/all.yaml",
      "sed -i s/app:1/app:2/ charts/alone/templates/all.yaml",
      "sed -i 's/^spec:/&\\n  values: {tag: 7}/' apps/$R/release.yaml",
      "sed -i 's/^spec:/&\\n  dependsOn: [{name: release3}]/' apps/release1/release.yaml",
      "sed -i \"s/^  name: .*/  name: release$((${R: -1} % 3 + 1))/\" apps/$R/release.yaml",
      "sed -i \"s/name: $O\\$/name: $R/\" apps/$O/web.yaml",
      "sed -i \"s|  path: ./apps/$O|&\\n  nameSuffix: -b|\" fleet/targets.yaml",
      "sed -i \"s|  path: ./apps/$R|  path: ./platform/probes|\" fleet/targets.yaml",
      "sed -i /release.yaml/d apps/$R/kustomization.yaml",
      "cp platform/settings/common.yaml apps/$O; echo '  - common.yaml' >>apps/$O/kustomization.yaml",
      "sed -i /common.yaml/d platform/settings/kustomization.yaml",
      "sed 's/replicas: 2/replicas: -2/' apps/$O/web.yaml >apps/$O/unlisted.yaml",
      "rm -f apps/$O/extra.yaml",
      "echo '  - range.yaml' >>platform/admission/kustomization.yaml",
      "echo '  - policy.yaml' >>platform/admission/kustomization.yaml",
      "sed -i 's|shop}|shop, labels: {pod-security.kubernetes.io/enforce: restricted}}|' platform/*/namespace.yaml",
      "git mv -k apps/$O/web.yaml apps/$O/moved.yaml; sed -i s/web.yaml/moved.yaml/ apps/$O/kustomization.yaml",
  };
  for (std::string& script : scripts)
    script.insert(0, fmt::format("O=overlay{} R=release{}; ", random() % ofEachKind + 1, random() % ofEachKind + 1));
  return scripts;
}

std::string Fleet::rendersOf(const std::string& command) const {
  return shell(R"sh(mkdir -p .git/counting; : >.git/runs
    for name in helm kustomize; do
      printf '#!/bin/sh\n[ "$1" = env ] || echo %s >>%s/.git/runs\nexec %s "$@"\n' $name "$PWD" "$(command -v $name)" >.git/counting/$name
    done
    chmod +x .git/counting/*
    PATH=$PWD/.git/counting:$PATH )sh" +
               command + R"sh( >/dev/null
    printf 'helm %s, kustomize %s' "$(grep -c helm .git/runs)" "$(grep -c kustomize .git/runs)")sh");
}

}  // namespace preroll::testing
