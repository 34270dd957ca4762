# No Flux was run for these. They follow the source of kustomize-controller and of fluxcd/pkg.
files:
  .preroll.yaml: 'rules: {no-readiness-probe: "off", no-schema: "off"}'
  clusters/prod/source.yaml: |
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: GitRepository
    metadata: {name: platform, namespace: flux-system}
    spec:
      url: https://git.example.com/shop/platform.git
      ref: {branch: main}
  clusters/prod/apps.yaml: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: apps, namespace: flux-system}
    spec:
      sourceRef: {kind: GitRepository, name: platform}
      path: ./apps
      prune: true
  apps/web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: main
              image: app:1
cases:
  - case: a folder without a kustomization is applied at any depth
    before: workload apps/more/cart.yaml cart
    change: sed -i s/app:1/app:2/ apps/web.yaml apps/more/cart.yaml
    changes: [update Deployment web flux, update Deployment cart flux]
    causes: ["web apps/web.yaml:12", "cart apps/more/cart.yaml:8"]
    says: [Kustomization flux-system/apps of clusters/prod]
  - case: to Flux, as to kustomize, yes is a string
    change: "append apps/web.yaml '          env: [{name: DEBUG, value: yes}]'"
    changes: [update Deployment web flux]
  - case: and so is every annotation
    change: "sed -i 's/namespace: shop/&, annotations: {scrape: true}/' apps/web.yaml"
    changes: [update Deployment web flux]
  - case: a label that is no string costs the object all its labels
    change: "sed -i 's/namespace: shop/&, labels: {team: shop, tier: 1}/' apps/web.yaml"
    warnings: [wrong-type web]
  - case: a patch cures a manifest that is invalid by itself
    before: |
      sed -i /selector/d apps/web.yaml
      append clusters/prod/apps.yaml '  patches:' '    - target: {name: web}' \
        '      patch: "- {op: add, path: /spec/selector, value: {matchLabels: {app: web}}}"'
    run: preroll lint
  - case: a fault that a patch brings is reported at the patch
    change: |
      append clusters/prod/apps.yaml '  patches:' '    - patch: |' '        apiVersion: apps/v1' '        kind: Deployment' \
        '        metadata: {name: web, namespace: shop}' '        spec:' '          replicas: -1'
    errors: ["clusters/prod/apps.yaml:14:21"]
    changes: [update Kustomization apps flux]
  - case: images override the manifest
    before: "append clusters/prod/apps.yaml '  images:' '    - name: app' '      newTag: v5'"
    change: sed -i s/app:1/app:2/ apps/web.yaml
  - case: a new image is traced to the Kustomization
    change: "append clusters/prod/apps.yaml '  images:' '    - name: app' '      newTag: v5'"
    changes: [update Deployment web flux, update Kustomization apps flux]
    causes: ["web clusters/prod/apps.yaml:10"]
  - case: a prefix and a namespace make another object
    change: "append clusters/prod/apps.yaml '  namePrefix: new-' '  targetNamespace: outlet'"
    changes: [create Deployment new-web flux, delete Deployment web flux, update Kustomization apps flux]
    says: [outlet]
  - case: common labels reach no pod
    change: "append clusters/prod/apps.yaml '  commonMetadata: {labels: {team: shop}}'"
    changes: [update Deployment web flux, update Kustomization apps flux]
    says: ['"change": "none"']
  - case: a component is added
    before: |
      append sized/kustomization.yaml 'apiVersion: kustomize.config.k8s.io/v1alpha1' 'kind: Component' 'replicas: [{name: web, count: 5}]'
    change: "append clusters/prod/apps.yaml '  components: [../sized]'"
    changes: [update Deployment web flux, update Kustomization apps flux]
    says: ['"change": "scale"']
  - case: two clusters get a plan each, and only one has the patch
    before: |
      cp -r clusters/prod clusters/test
      append clusters/prod/apps.yaml '  images: [{name: app, newTag: v5}]'
    change: sed -i s/app:1/app:2/ apps/web.yaml
    changes: [update Deployment web flux]
    says: [apps of clusters/test]
  - case: without force, a new selector is an error
    change: "sed -i 's/app: web/app: site/' apps/web.yaml"
    errors: ["apps/web.yaml:6:33"]
  - case: with force, it is made anew
    before: "append clusters/prod/apps.yaml '  force: true'"
    change: "sed -i 's/app: web/app: site/' apps/web.yaml"
    changes: [replace Deployment web flux]
  - case: an object that leaves is pruned
    before: workload apps/cart.yaml cart
    change: rm apps/cart.yaml
    changes: [delete Deployment cart flux]
  - case: without prune, it stays
    before: "workload apps/cart.yaml cart; sed -i 's/prune: true/prune: false/' clusters/prod/apps.yaml"
    change: rm apps/cart.yaml
    changes: [orphan Deployment cart flux]
  - case: a Kustomization that leaves takes its objects along, though its folder stays
    before: |
      sed 's/name: apps/name: root/; s|./apps|./clusters/prod|' clusters/prod/apps.yaml >clusters/prod/root.yaml
    change: rm clusters/prod/apps.yaml
    changes: [delete Kustomization apps flux, delete Deployment web flux]
  - case: unless its deletionPolicy is Orphan
    before: |
      sed 's/name: apps/name: root/; s|./apps|./clusters/prod|' clusters/prod/apps.yaml >clusters/prod/root.yaml
      append clusters/prod/apps.yaml '  deletionPolicy: Orphan'
    change: rm clusters/prod/apps.yaml
    changes: [delete Kustomization apps flux, orphan Deployment web flux]
  - case: a renamed Kustomization may prune what it hands over
    before: |
      sed 's/name: apps/name: root/; s|./apps|./clusters/prod|' clusters/prod/apps.yaml >clusters/prod/root.yaml
    change: "sed -i 's/name: apps/name: shop/' clusters/prod/apps.yaml"
    changes: [delete Kustomization apps flux, create Kustomization shop flux]
    warnings: [pruned-while-moved web]
  - case: a suspended Kustomization applies nothing
    before: "append clusters/prod/apps.yaml '  suspend: true'"
    change: sed -i s/app:1/app:2/ apps/web.yaml
    warnings: [ignored-change web]
  - case: what .sourceignore hides is not applied
    before: workload apps/cart.yaml cart
    change: append .sourceignore cart.yaml
    changes: [delete Deployment cart flux]
  - case: a changed file that nothing applies gets a note, even if it is invalid
    before: workload old/cart.yaml cart
    change: "append old/cart.yaml '  replicas: -1'"
    notes: [unapplied-file]
  - case: such a file is judged if it is named
    before: "workload old/cart.yaml cart; append old/cart.yaml '  replicas: -1'"
    run: preroll lint old/cart.yaml
    errors: ["old/cart.yaml:9:13"]
  - case: an overlay that no root reaches is judged by itself
    before: |
      workload old/cart.yaml cart; append old/cart.yaml '  replicas: -1'
      append old/kustomization.yaml 'resources: [cart.yaml]'
    run: preroll lint
    errors: ["old/cart.yaml:9:13"]
  - case: an excluded folder is left alone
    change: "sed -i 's/replicas: 2/replicas: -1/' apps/web.yaml"
    run: preroll plan --base HEAD --exclude apps/
  - case: from the cluster's folder, the plan reaches the rest of the repository
    change: sed -i s/app:1/app:2/ apps/web.yaml
    run: cd clusters/prod; preroll plan --base HEAD
    changes: [update Deployment web flux]
    causes: ["web ../../apps/web.yaml:12"]
  - case: the same for a named folder
    change: sed -i s/app:1/app:2/ apps/web.yaml
    run: preroll plan clusters/prod --base HEAD
    changes: [update Deployment web flux]
  - case: a copy of the repository serves as the old side
    change: cp -r clusters apps "$OUTSIDE"; sed -i s/app:1/app:2/ apps/web.yaml
    run: preroll plan --from "$OUTSIDE"
    changes: [update Deployment web flux]
  - case: a file of objects serves as the old side
    change: cp apps/web.yaml "$OUTSIDE"; sed -i s/app:1/app:2/ apps/web.yaml
    run: preroll plan --from "$OUTSIDE/web.yaml"
    changes: [update Deployment web flux, create Kustomization apps flux, create GitRepository platform flux]

  - case: a variable's new value is traced to the Kustomization
    before: |
      sed -i 's/app:1/app:${TAG:=1}/' apps/web.yaml
      append clusters/prod/apps.yaml '  postBuild:' '    substitute:' '      TAG: v1'
    change: "sed -i 's/TAG: v1/TAG: v2/' clusters/prod/apps.yaml"
    changes: [update Deployment web flux, update Kustomization apps flux]
    causes: ["web clusters/prod/apps.yaml:10"]
  - case: a root that applies itself fills in the paths of the Kustomizations beside it
    before: |
      sed 's/name: apps/name: root/; s|./apps|./clusters/prod|' clusters/prod/apps.yaml >clusters/prod/root.yaml
      append clusters/prod/root.yaml '  postBuild: {substitute: {FOLDER: apps}}'
      sed -i 's|./apps|./${FOLDER}|' clusters/prod/apps.yaml
      append clusters/prod/kustomization.yaml 'resources: [source.yaml, root.yaml, apps.yaml]'
    change: sed -i s/app:1/app:2/ apps/web.yaml
    changes: [update Deployment web flux]
  - case: a variable comes from a ConfigMap, and substitute overrides it
    before: |
      sed -i 's/app:1/app:${TAG}/; s/replicas: 2/replicas: ${COUNT}/' apps/web.yaml
      append clusters/prod/apps.yaml '  postBuild: {substitute: {TAG: v1}, substituteFrom: [{kind: ConfigMap, name: vars}]}'
      append clusters/prod/vars.yaml '{apiVersion: v1, kind: ConfigMap, metadata: {name: vars, namespace: flux-system}, data: {TAG: v7, COUNT: "2"}}'
    change: sed -i 's/v7/v8/; s/"2"/"3"/' clusters/prod/vars.yaml
    changes: [update Deployment web flux, update ConfigMap vars flux]
    says: ['"change": "scale"']
  - case: a variable from a Secret rolls the pods, and is never shown
    before: |
      sed -i 's/app:1/app:${TAG}/' apps/web.yaml
      append clusters/prod/apps.yaml '  postBuild: {substituteFrom: [{kind: Secret, name: vars}]}'
      append clusters/prod/vars.yaml '{apiVersion: v1, kind: Secret, metadata: {name: vars, namespace: flux-system}, stringData: {TAG: hunter1}}'
    change: sed -i s/hunter1/hunter2/ clusters/prod/vars.yaml
    changes: [update Deployment web flux, update Secret vars flux]
    says: ['"change": "rollout"']
    hides: [hunter]
  - case: a changed encrypted variable is an unplanned change
    before: |
      sed -i 's/app:1/app:${TAG}/' apps/web.yaml
      append clusters/prod/apps.yaml '  postBuild: {substituteFrom: [{kind: Secret, name: vars}]}'
      append clusters/prod/vars.yaml 'apiVersion: v1' 'kind: Secret' 'metadata: {name: vars, namespace: flux-system}' \
        'stringData:' '  TAG: ENC[AES256_GCM,data:b2xk,iv:aXY=,tag:dGFn,type:str]' 'sops: {version: 3.9.0, mac: x}'
    change: sed -i s/b2xk/bmV3/ clusters/prod/vars.yaml
    changes: [update Secret vars flux]
    warnings: [unplanned-change apps]
    notes: [unknown-value, encrypted-values]
    hides: [bmV3]
  - case: a variable that only the cluster has is a note, and --var gives it
    before: |
      sed -i 's/replicas: 2/replicas: ${COUNT}/' apps/web.yaml
      append clusters/prod/apps.yaml '  postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}'
    run: preroll lint --var COUNT=-1
    errors: ["apps/web.yaml:5:13"]
  - case: a script that Flux cannot substitute is an error
    before: "append clusters/prod/apps.yaml '  postBuild: {substitute: {A: b}}'"
    change: append apps/web.yaml '          args:' '            - echo ${list[0]}'
    errors: ["apps/web.yaml:14:15"]
    changes: [update Deployment web flux]

  - case: a source that is pinned to a tag is read there
    before: "commit; git tag v1; sed -i 's/branch: main/tag: v1/' clusters/prod/source.yaml"
    change: sed -i s/app:1/app:2/ apps/web.yaml
    notes: [unapplied-file]
  - case: a new tag brings what has changed since the old one
    before: |
      commit; git tag v1.0.0; sed -i s/app:1/app:2/ apps/web.yaml; commit; git tag v1.1.0
      sed -i 's/branch: main/tag: v1.0.0/' clusters/prod/source.yaml
    change: "sed -i 's/tag: v1.0.0/semver: 1.x/' clusters/prod/source.yaml"
    changes: [update Deployment web flux, update GitRepository platform flux]
  - case: a revision that is not here is an unplanned change
    change: "sed -i 's/branch: main/tag: v9/' clusters/prod/source.yaml"
    changes: [update GitRepository platform kubectl]
    warnings: [unplanned-change apps]
    notes: [unrendered-target]
    says: [git fetch --tags]
  - case: another repository is named once, and its changed inputs are unplanned
    before: sed -i s/platform.git/other.git/ clusters/prod/source.yaml; rm -r apps
    change: "append clusters/prod/apps.yaml '  images: [{name: app, newTag: v5}]'"
    changes: [update Kustomization apps kubectl]
    warnings: [unplanned-change apps]
    notes: [unrendered-target]
    says: [the source git.example.com/shop/other is not here]
  - case: --source supplies it, with its tags
    before: |
      sed -i 's/platform.git/other.git/; s/branch: main/tag: v1/' clusters/prod/source.yaml
      mv apps "$OUTSIDE"
      (cd "$OUTSIDE"; git init -qb main; commit; git tag v1; sed -i s/app:1/app:2/ apps/web.yaml; commit; git tag v2)
    change: "sed -i 's/tag: v1/tag: v2/' clusters/prod/source.yaml"
    run: preroll plan --base HEAD --source "ssh://git@git.example.com/shop/other=$OUTSIDE"
    changes: [update Deployment web flux, update GitRepository platform kubectl]
  - case: an ArtifactGenerator copies folders together, from the source that the bootstrap makes
    before: |
      sed -i 's/kind: GitRepository, name: platform/kind: ExternalArtifact, name: shop/; s|./apps|./prod|' clusters/prod/apps.yaml
      rm clusters/prod/source.yaml
      append clusters/prod/artifacts.yaml 'apiVersion: source.extensions.fluxcd.io/v1beta1' 'kind: ArtifactGenerator' \
        'metadata: {name: all, namespace: flux-system}' 'spec:' '  sources: [{alias: own, kind: GitRepository, name: flux-system}]' \
        '  artifacts: [{name: shop, copy: [{from: "@own/apps/**", to: "@artifact/prod/"}]}]'
    change: sed -i s/app:1/app:2/ apps/web.yaml
    changes: [update Deployment web flux]
    causes: ["web apps/web.yaml:12"]
  - case: a remote base that is not here hides nothing else
    before: "append apps/kustomization.yaml 'resources: [web.yaml, \"https://git.example.com/shop/bases//cart?ref=v1\"]'"
    change: sed -i s/app:1/app:2/ apps/web.yaml
    changes: [update Deployment web flux]
    notes: [unrendered-target]
  - case: --source supplies a remote base
    before: |
      append apps/kustomization.yaml 'resources: [web.yaml, "https://git.example.com/shop/bases//cart"]'
      workload "$OUTSIDE/cart/cart.yaml" cart; append "$OUTSIDE/cart/kustomization.yaml" 'resources: [cart.yaml]'
    change: "append apps/kustomization.yaml 'images: [{name: app, newTag: v5}]'"
    run: preroll plan --base HEAD --source "https://git.example.com/shop/bases=$OUTSIDE"
    changes: [update Deployment web flux, update Deployment cart flux]

  - case: a link out of the repository is not read
    change: workload "$OUTSIDE/cart.yaml" hidden; ln -s "$OUTSIDE/cart.yaml" apps/cart.yaml
    run: preroll lint clusters
    status: 2
    says: [leads out of the repository]
    hides: [hidden]
  - case: nor is a resource outside it
    change: |
      workload "$OUTSIDE/cart.yaml" hidden
      append apps/kustomization.yaml "resources: [$(realpath --relative-to=apps "$OUTSIDE/cart.yaml")]"
    run: preroll lint clusters
    status: 2
    hides: [hidden]
  - case: no plugin is run
    change: |
      append apps/kustomization.yaml 'generators: [plugin.yaml]'
      append apps/plugin.yaml 'apiVersion: example.com/v1' 'kind: Plugin' \
        'metadata: {name: a, annotations: {config.kubernetes.io/function: "exec: {path: ./run}"}}'
      append apps/run '#!/bin/sh' 'echo it-has-run >&2; exit 1'; chmod +x apps/run
    run: preroll lint
    status: 2
    hides: [it-has-run]
  - case: a target that does not render hides no other
    before: "sed 's/name: apps/name: more/; s|./apps|./more|' clusters/prod/apps.yaml >clusters/prod/more.yaml; workload more/cart.yaml cart"
    change: "sed -i s/app:1/app:2/ apps/web.yaml; append more/kustomization.yaml 'resources: [nothing.yaml]'"
    status: 2
    changes: [update Deployment web flux]
    says: [Kustomization flux-system/more of clusters/prod]
  - case: a root that no longer parses is an error, and what it applied is not called gone
    change: sed -i 's/^  path/\tpath/' clusters/prod/apps.yaml
    errors: ["clusters/prod/apps.yaml:6:1"]
  - case: the same without an old side, beside a root that does parse
    before: cp -r clusters/prod clusters/test; sed -i 's/^  path/\tpath/' clusters/prod/apps.yaml
    run: preroll lint
    errors: ["clusters/prod/apps.yaml:6:1"]
  - case: a cycle of dependencies is named
    before: |
      sed 's/name: apps/name: more/; s|./apps|./more|' clusters/prod/apps.yaml >clusters/prod/more.yaml; workload more/cart.yaml cart
      append clusters/prod/apps.yaml '  dependsOn: [{name: more}]'; append clusters/prod/more.yaml '  dependsOn: [{name: apps}]'
    run: preroll lint
    warnings: [target-cycle more]
    says: [apps → more → apps]
  - case: targets that lead on too deeply are refused
    before: |
      for level in $(seq 20); do
        mkdir -p level/$level; sed "s/name: apps/name: l$level/; s|./apps|./level/$((level + 1))|" clusters/prod/apps.yaml >level/$level/next.yaml
      done
      sed -i 's|./apps|./level/1|' clusters/prod/apps.yaml
    run: preroll lint clusters
    status: 2
    says: [the limit of 16]

  - case: --only-new passes over an old error whose line has moved
    before: "workload apps/cart.yaml cart; append apps/cart.yaml '  replicas: -1'"
    change: "sed -i '1i # The cart.' apps/cart.yaml; sed -i s/app:1/app:2/ apps/web.yaml"
    run: preroll plan --base HEAD --only-new
    changes: [update Deployment web flux]
  - case: --only-new fails on a new error beside an old one
    before: "workload apps/cart.yaml cart; append apps/cart.yaml '  replicas: -1'"
    change: "append apps/cart.yaml '  minReadySeconds: -1'"
    run: preroll plan --base HEAD --only-new
    errors: ["apps/cart.yaml:10:20"]
  - case: --only-new passes over a target that did not render before either
    before: "sed 's/name: apps/name: more/; s|./apps|./more|' clusters/prod/apps.yaml >clusters/prod/more.yaml"
    change: sed -i s/app:1/app:2/ apps/web.yaml
    run: preroll plan --base HEAD --only-new
    changes: [update Deployment web flux]
  - case: --only-new still judges a gate
    change: sed -i s/app:1/app:2/ apps/web.yaml
    run: preroll plan --base HEAD --only-new --max-pods 2
    changes: [update Deployment web flux]
    errors: ["apps/web.yaml:4:1"]
