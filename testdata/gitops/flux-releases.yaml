# No Flux was run for these. They follow the source of helm-controller and of source-controller.
files:
  .preroll.yaml: 'rules: {no-readiness-probe: "off", no-schema: "off"}'
  clusters/prod/flux.yaml: |
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: GitRepository
    metadata: {name: platform, namespace: shop}
    spec: {url: "https://git.example.com/shop/platform.git", ref: {branch: main}}
    ---
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata: {name: public, namespace: shop}
    spec: {url: "https://charts.example.com"}
    ---
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: apps, namespace: shop}
    spec: {sourceRef: {kind: GitRepository, name: platform}, path: ./apps, prune: true}
  apps/web.yaml: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: web, namespace: shop}
    spec:
      chart:
        spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: platform}}
      values:
        replicas: 2
  charts/web/Chart.yaml: |
    apiVersion: v2
    name: web
    version: 1.0.0
  charts/web/values.yaml: |
    tag: v1
    replicas: -1
  charts/web/templates/web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: {{ .Release.Name }}
    spec:
      replicas: {{ .Values.replicas }}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: main
              image: app:{{ .Values.tag }}
  parts/crd.txt: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, description: old}}}]
  parts/hook.txt: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: "app:1"}]}}}
cases:
  - case: a chart that a release reaches is not judged with its defaults too
    run: preroll lint
  - case: a value rolls the pods, and is the cause
    change: "append apps/web.yaml '    tag: v2'"
    changes: [update HelmRelease web flux, update Deployment web flux]
    causes: ["web apps/web.yaml:9"]
    says: ["if this is not done within 5m, it marks the release as failed"]
  - case: an error points at the value
    change: "sed -i 's/replicas: 2/replicas: -2/' apps/web.yaml"
    run: preroll lint
    errors: ["apps/web.yaml:8:15"]
  - case: remediation is told
    before: "sed -i '4a\\  timeout: 10m\\n  upgrade: {remediation: {retries: 2}}' apps/web.yaml"
    change: "append apps/web.yaml '    tag: v2'"
    changes: [update HelmRelease web flux, update Deployment web flux]
    says: ["within 10m, it rolls the release back and tries 2 more times; the last failure is undone too"]
  - case: a rollout that is slower than the timeout is told
    before: "sed -i '4a\\  upgrade: {timeout: 1m, remediation: {retries: -1, strategy: uninstall}}' apps/web.yaml"
    change: "append apps/web.yaml '    tag: v2'"
    run: preroll plan --base HEAD --startup 50s
    changes: [update HelmRelease web flux, update Deployment web flux]
    says: ["this is not done within its timeout of 1m, so it uninstalls the release"]
  - case: a chart from git that keeps its version is not packaged again
    change: sed -i s/v1/v2/ charts/web/values.yaml
    warnings: [ignored-change web]
  - case: with a new version it is
    change: sed -i s/v1/v2/ charts/web/values.yaml; sed -i s/1.0.0/1.0.1/ charts/web/Chart.yaml
    changes: [update Deployment web flux]
    causes: ["web charts/web/values.yaml:1"]
  - case: and under the strategy Revision
    before: "sed -i 's/{chart:/{reconcileStrategy: Revision, chart:/' apps/web.yaml"
    change: sed -i s/v1/v2/ charts/web/values.yaml
    changes: [update Deployment web flux]
  - case: under that strategy, the chart's version among the pods' labels restarts them with every commit
    before: |
      sed -i 's/{chart:/{reconcileStrategy: Revision, chart:/' apps/web.yaml
      sed -i 's/{labels: {app: web/&, chart: "{{ .Chart.Name }}-{{ .Chart.Version }}"/' charts/web/templates/web.yaml
    warnings: [rolls-every-upgrade web]
  - case: valuesFiles take the place of the chart's own
    before: "append charts/web/prod.yaml 'tag: v3'"
    change: "sed -i 's|{chart:|{valuesFiles: [./charts/web/prod.yaml], chart:|' apps/web.yaml"
    changes: [update HelmRelease web flux, update Deployment web flux]
    causes: ["web charts/web/prod.yaml:1"]
  - case: values come from a ConfigMap, and the release's own override them
    before: |
      append apps/web.yaml '  valuesFrom: [{kind: ConfigMap, name: shared}]'
      append apps/shared.yaml 'apiVersion: v1' 'kind: ConfigMap' 'metadata: {name: shared, namespace: shop}' 'data:' \
        '  values.yaml: |' '    replicas: 3' '    tag: v3'
    change: sed -i s/3/4/ apps/shared.yaml
    changes: [update ConfigMap shared flux, update Deployment web flux]
    causes: ["web apps/shared.yaml:7"]
  - case: a generated ConfigMap leads back to its file
    before: |
      append apps/web.yaml '  valuesFrom: [{kind: ConfigMap, name: shared}]'
      append apps/values.yaml 'tag: v3'
      append apps/kustomization.yaml 'namespace: shop' 'resources: [web.yaml]' \
        'configMapGenerator: [{name: shared, files: [values.yaml], options: {disableNameSuffixHash: true}}]'
    change: sed -i s/3/4/ apps/values.yaml
    changes: [update ConfigMap shared flux, update Deployment web flux]
    causes: ["web apps/values.yaml:1"]
  - case: a targetPath overrides even the release's own values, and a Secret's is never shown
    before: |
      append apps/web.yaml '    tag: v2' '  valuesFrom: [{kind: Secret, name: keys, valuesKey: tag, targetPath: tag}]'
      append apps/keys.yaml '{apiVersion: v1, kind: Secret, metadata: {name: keys, namespace: shop}, stringData: {tag: hunter1}}'
    change: sed -i s/hunter1/hunter2/ apps/keys.yaml
    changes: [update Secret keys flux, update Deployment web flux]
    hides: [hunter]
  - case: values that only the cluster has make an error a warning
    before: "sed -i 's/replicas: 2/tag: v2/' apps/web.yaml; append apps/web.yaml '  valuesFrom: [{kind: Secret, name: keys}]'"
    run: preroll lint
    warnings: [out-of-range web]
    notes: [unknown-value]
  - case: a key that the ConfigMap lacks fails the release, and its chart is not judged alone for that
    before: |
      append apps/web.yaml '  valuesFrom: [{kind: ConfigMap, name: shared}]'
      append apps/shared.yaml '{apiVersion: v1, kind: ConfigMap, metadata: {name: shared, namespace: shop}}'
    run: preroll lint
    status: 2
    says: [ConfigMap shop/shared has no key]
  - case: a post-renderer patches the chart's output
    change: |
      append apps/web.yaml '  postRenderers:' '    - kustomize:' '        images:' '          - name: app' '            newTag: v9'
    changes: [update HelmRelease web flux, update Deployment web flux]
    causes: ["web apps/web.yaml:13"]
  - case: a new targetNamespace uninstalls the release, and names the new one after it
    change: "append apps/web.yaml '  targetNamespace: outlet'"
    changes: [update HelmRelease web flux, delete Deployment web flux, create Deployment outlet-web flux]
  - case: a release that leaves is uninstalled
    before: workload apps/cart.yaml cart
    change: rm apps/web.yaml
    run: preroll plan --base HEAD --only-new
    changes: [delete HelmRelease web flux, delete Deployment web flux]
  - case: a suspended release is not upgraded
    before: "sed -i '4a\\  suspend: true' apps/web.yaml"
    change: "append apps/web.yaml '    tag: v2'"
    changes: [update HelmRelease web flux]
    warnings: [ignored-change web]
  - case: an upgrade skips the chart's CRDs
    before: mkdir charts/web/crds; cp parts/crd.txt charts/web/crds/widget.yaml
    change: sed -i s/old/new/ charts/web/crds/widget.yaml; sed -i s/1.0.0/1.0.1/ charts/web/Chart.yaml
    warnings: [ignored-change widgets.example.com]
  - case: unless it is told to replace them
    before: "mkdir charts/web/crds; cp parts/crd.txt charts/web/crds/widget.yaml; append apps/web.yaml '  upgrade: {crds: CreateReplace}'"
    change: sed -i s/old/new/ charts/web/crds/widget.yaml; sed -i s/1.0.0/1.0.1/ charts/web/Chart.yaml
    changes: [update CustomResourceDefinition widgets.example.com flux]
  - case: hooks run with an upgrade
    before: cp parts/hook.txt charts/web/templates/hook.yaml
    change: "append apps/web.yaml '    tag: v2'"
    changes: [update HelmRelease web flux, update Deployment web flux, replace Job migrate flux]
  - case: unless they are disabled
    before: "cp parts/hook.txt charts/web/templates/hook.yaml; sed -i '4a\\  upgrade: {disableHooks: true}' apps/web.yaml"
    change: "append apps/web.yaml '    tag: v2'"
    changes: [update HelmRelease web flux, update Deployment web flux]

  - case: a chart that is not here is a note while nothing changes
    before: "sed -i 's|{chart:.*|{chart: web, version: 1.0.0, sourceRef: {kind: HelmRepository, name: public}}|' apps/web.yaml; rm -r charts"
    notes: [unrendered-target]
    says: [the chart web 1.0.0 of charts.example.com is not here, --charts]
  - case: a change to its values is unplanned, and fails a gate
    before: "sed -i 's|{chart:.*|{chart: web, version: 1.0.0, sourceRef: {kind: HelmRepository, name: public}}|' apps/web.yaml; rm -r charts"
    change: "append apps/web.yaml '    tag: v2'"
    run: preroll plan --base HEAD --min-available 1
    changes: [update HelmRelease web flux]
    errors: ["apps/web.yaml:9:10"]
    notes: [unrendered-target]
  - case: --charts supplies both versions, and a range takes the newest
    before: |
      sed -i 's|{chart:.*|{chart: web, version: 1.0.0, sourceRef: {kind: HelmRepository, name: public}}|' apps/web.yaml
      for minor in 0 1 2; do
        sed -i "s/tag: .*/tag: v$minor/" charts/web/values.yaml; helm package charts/web --version 1.$minor.0 -d "$OUTSIDE"
      done; rm -r charts
    change: sed -i s/1.0.0/1.x/ apps/web.yaml
    run: preroll plan --base HEAD --charts "$OUTSIDE"
    changes: [update HelmRelease web flux, update Deployment web flux]
    says: ["app:v0", "app:v2"]
  - case: a chartRef finds its chart by the tag of an OCIRepository
    before: |
      sed -i '5d; 6c\  chartRef: {kind: OCIRepository, name: web}' apps/web.yaml
      append apps/source.yaml 'apiVersion: source.toolkit.fluxcd.io/v1' 'kind: OCIRepository' 'metadata: {name: web, namespace: shop}' \
        'spec: {url: "oci://charts.example.com/shop/web", ref: {tag: 1.0.0}}'
      for minor in 0 1; do
        sed -i "s/tag: .*/tag: v$minor/" charts/web/values.yaml; helm package charts/web --version 1.$minor.0 -d "$OUTSIDE"
      done; rm -r charts
    change: sed -i s/1.0.0/1.1.0/ apps/source.yaml
    run: preroll plan --base HEAD --charts "$OUTSIDE"
    changes: [update OCIRepository web flux, update Deployment web flux]
  - case: a release that no longer parses does not leave its chart to be judged alone
    change: sed -i 's/^  values/\tvalues/' apps/web.yaml
    errors: ["apps/web.yaml:7:1"]
  - case: a release's name is no flag of helm
    change: "append apps/web.yaml '  releaseName: --help'"
    run: preroll lint
    status: 2
    hides: ["Usage:"]
  - case: a values file outside the repository is not read
    change: |
      append "$OUTSIDE/values.yaml" 'tag: hidden'; ln -s "$OUTSIDE/values.yaml" charts/web/prod.yaml
      sed -i 's|{chart:|{valuesFiles: [./charts/web/prod.yaml], chart:|' apps/web.yaml
    status: 2
    changes: [update HelmRelease web flux]
    warnings: ["unplanned-change "]
    hides: [hidden]
  - case: nor is one that a link in the chart leads to
    change: |
      append "$OUTSIDE/values.yaml" 'tag: hidden'; ln -sf "$OUTSIDE/values.yaml" charts/web/values.yaml
      sed -i s/1.0.0/1.0.1/ charts/web/Chart.yaml
    status: 2
    hides: [hidden]
  - case: two releases with equal inputs are rendered once
    before: |
      cp -r clusters/prod clusters/test
      append bin/helm '#!/bin/sh' "echo \"\$1\" >>$OUTSIDE/calls; exec $(command -v helm) \"\$@\""; chmod +x bin/helm
    run: |
      counted() { PATH=$PWD/bin:$PATH preroll lint "$@"; test "$(grep -c template "$OUTSIDE/calls")" = 1; }; counted
    says: ['"objects": 10']
