# What a sync does is recorded in testdata/argocd. These are about what preroll adds: places, gaps and limits.
files:
  .preroll.yaml: 'rules: {no-readiness-probe: "off", no-schema: "off"}'
  root.yaml: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: root, namespace: argocd}
    spec:
      destination: {server: "https://kubernetes.default.svc", namespace: argocd}
      syncPolicy: {automated: {prune: true}}
      source: {repoURL: "https://git.example.com/shop/platform.git", path: apps}
  apps/web.yaml: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: web}
    spec:
      destination: {name: in-cluster, namespace: shop}
      source:
        repoURL: https://git.example.com/shop/platform.git
        path: web
  web/Chart.yaml: "{apiVersion: v2, name: web, version: 1.0.0}"
  web/values.yaml: |
    tag: v1
    replicas: 2
  web/templates/web.yaml: |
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
  parts/set.txt: |
    apiVersion: argoproj.io/v1alpha1
    kind: ApplicationSet
    metadata: {name: shops}
    spec:
      goTemplate: true
      template:
        metadata: {name: "web-{{ .name }}"}
        spec:
          destination: {name: "{{ .name }}", namespace: shop}
          source: {repoURL: "https://git.example.com/shop/platform.git", path: web}
      generators:
cases:
  - case: a parameter is the cause
    change: "append apps/web.yaml '    helm:' '      parameters:' '        - name: tag' '          value: v2'"
    changes: [update Application web argocd, update Deployment web argocd]
    causes: ["web apps/web.yaml:12"]
    says: [Application argocd/web of root.yaml]
  - case: an error points into inline values
    change: "append apps/web.yaml '    helm:' '      values: |' '        tag: v2' '        replicas: -1'"
    run: preroll lint
    errors: ["apps/web.yaml:12:19"]
  - case: a source at another revision is read there
    before: "commit; git tag v1; sed -i s/v1/v2/ web/values.yaml; commit; git tag v2; append apps/web.yaml '    targetRevision: v1'"
    change: "sed -i 's/Revision: v1/Revision: v2/' apps/web.yaml; sed -i s/v2/v3/ web/values.yaml"
    changes: [update Application web argocd, update Deployment web argocd]
    says: ["app:v1", "app:v2"]
  - case: a copy that another file overrides gets a warning
    before: rm -r web; workload web/a.yaml web; workload web/b.yaml web
    change: sed -i s/app:1/app:2/ web/a.yaml
    warnings: [duplicate-object web]
  - case: a plugin is not run, and a change in its folder is unplanned
    before: "append apps/web.yaml '    plugin: {name: render}'"
    change: sed -i s/v1/v2/ web/values.yaml
    warnings: [unplanned-change web]
    notes: [unrendered-target]
  - case: the same for Jsonnet
    before: rm -r web; append web/web.jsonnet '{}'
    change: append web/web.jsonnet '// More.'
    warnings: [unplanned-change web]
    notes: [unrendered-target]
  - case: values for a chart that is not here are unplanned, at their file
    before: |
      sed -i '6,$d' apps/web.yaml; rm -r web; append values/web.yaml 'tag: v1'
      append apps/web.yaml '  sources:' '    - {repoURL: "https://git.example.com/shop/platform.git", ref: own}' \
        '    - {repoURL: "https://charts.example.com", chart: web, targetRevision: 1.0.0, helm: {valueFiles: [$own/values/web.yaml]}}'
    change: sed -i s/v1/v2/ values/web.yaml
    warnings: [unplanned-change web]
    notes: [unrendered-target]
    says: ['"file": "values/web.yaml"']
  - case: a generator that asks a service is named, and a change to its folder is unplanned
    before: |
      cp parts/set.txt apps/web.yaml; append apps/web.yaml '    - pullRequest: {github: {owner: shop, repo: web}}'
      rm -r web; workload web/web.yaml web
    change: sed -i s/app:1/app:2/ web/web.yaml
    changes: [update Deployment web kubectl]
    warnings: [unplanned-change shops]
    notes: [unrendered-target]
    says: [pullRequest generator]
  - case: the cluster generator takes its clusters from --cluster, and each gets a plan
    before: |
      cp parts/set.txt apps/web.yaml; append apps/web.yaml '    - clusters: {selector: {matchLabels: {tier: shop}}}'
      for name in east west; do
        append "$OUTSIDE/clusters.yaml" '---' 'apiVersion: v1' 'kind: Secret' "stringData: {name: $name, server: $name}" \
          "metadata: {name: $name, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster, tier: shop}}"
      done
    change: sed -i s/v1/v2/ web/values.yaml
    run: preroll plan --base HEAD --cluster "$OUTSIDE/clusters.yaml"
    changes: [update Deployment web-east argocd, update Deployment web-west argocd]
    says: [", for east", ", for west"]
  - case: an Application of another repository, which --source supplies
    before: sed -i s/platform.git/other.git/ apps/web.yaml; mv web "$OUTSIDE"
    change: "append apps/web.yaml '    helm: {valuesObject: {tag: v2}}'"
    run: preroll plan --base HEAD --source "git@git.example.com:shop/other.git=$OUTSIDE"
    changes: [update Application web argocd, update Deployment web argocd]
  - case: Applications that apply each other are named
    before: "sed -i 's/path: web/path: top/; s/namespace: shop/namespace: argocd/' apps/web.yaml; mkdir top; mv root.yaml top; rm -r web"
    run: preroll lint
    warnings: [target-cycle root]
  - case: a set that generates too many Applications is refused
    change: |
      cp parts/set.txt apps/web.yaml
      list() { echo "{list: {elements: [$(seq -f "{$1: n%g}," 100 | tr -d '\n')]}}"; }
      append apps/web.yaml "    - matrix: {generators: [$(list name), $(list other)]}"
    run: preroll lint root.yaml
    status: 2
    says: [the limit of 2000]
  - case: a path does not leave the repository
    change: |
      workload "$OUTSIDE/cart.yaml" hidden; sed -i "s|path: web|path: $(realpath --relative-to=. "$OUTSIDE")|" apps/web.yaml
    run: preroll lint
    status: 2
    says: [leads out of the repository]
    hides: [hidden]
  - case: nor does a values file
    change: |
      append "$OUTSIDE/values.yaml" 'tag: hidden'
      append apps/web.yaml "    helm: {valueFiles: [$(realpath --relative-to=web "$OUTSIDE")/values.yaml]}"
    status: 2
    changes: [update Application web argocd]
    hides: [hidden]
  - case: nor does a chart's dependency
    change: |
      cp -r web "$OUTSIDE"; sed -i 's/tag: v1/tag: hidden/' "$OUTSIDE/web/values.yaml"
      echo "{apiVersion: v2, name: shop, version: 1.0.0, dependencies: [{name: web, version: 1.0.0,
        repository: 'file://$(realpath --relative-to=web "$OUTSIDE")/web'}]}" >web/Chart.yaml
    status: 2
    says: [leads out of the repository]
    hides: [hidden]
  - case: a parameter's name and value are no flags of helm
    change: "append apps/web.yaml '    helm: {parameters: [{name: --help, value: --debug}, {name: tag, value: v2}]}'"
    changes: [update Application web argocd, update Deployment web argocd]
  - case: a template cannot read the environment
    change: |
      sed 's/web-{{ .name }}/web-{{ env `HIDDEN` }}/' parts/set.txt >apps/web.yaml
      append apps/web.yaml '    - list: {elements: [{name: in-cluster}]}'
    run: HIDDEN=hunter2 preroll lint
    status: 2
    hides: [hunter2]
