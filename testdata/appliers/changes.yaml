objects:
  web: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, annotations: {@2}}
    spec:
      replicas: 4
      selector: {matchLabels: {app: web@4}}
      template:
        metadata: {labels: {app: web@4}}
        spec: {containers: [{name: main, image: "app:@1", @3}], @5}
  config: "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, annotations: {@2}, @3}, data: {level: l@1}}"
  secret: "{apiVersion: v1, kind: Secret, metadata: {name: keys}, @1}"
  cron: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: nightly}
    spec:
      schedule: "0 3 * * *"
      jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: "app:@1", @2}]}}}}
  rollout: |
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: web}
    spec: {replicas: @1, @2}
  widget: "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {size: @1}}"
  policy: "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: p, @1}, spec: {ingress: [{ports: [{port: 80, @2}]}]}}"
cases:
  - case: what the server and others have added to a live object is no change
    old: [[policy, "uid: u, resourceVersion: '1', annotations: {team: a, kubectl.kubernetes.io/last-applied-configuration: '{\"metadata\": {\"annotations\": {}}}'}", "protocol: TCP"]]
    new: [policy]
  - case: a CronJob's new image
    old: [[cron, 1], [web, 1]]
    new: [[cron, 2], [web, 1]]
    changes: [update CronJob nightly kubectl]
    says: [Its next run has the change, '"to": "app:2"']
  - case: a default that is spelt out is no change
    old: [[cron, 1]]
    new: [[cron, 1, "imagePullPolicy: IfNotPresent"]]
  - case: a custom resource without a schema
    old: [[widget, 1]]
    new: [[widget, 2], [config, 1]]
    changes: [update Widget w kubectl, create ConfigMap settings kubectl]
    says: ['"field": "spec.size"']
  - case: a Secret shows only which part changes
    old: [[secret, "stringData: {a: b}"]]
    new: [[secret, "stringData: {a: c}"]]
    changes: [update Secret keys kubectl]
    says: ["\"field\": \"data\"\n"]
  - case: a Secret that is only written another way
    old: [[secret, "stringData: {a: b}"]]
    new: [[secret, "data: {a: Yg==}"]]
  - case: a Secret under SOPS changes with its ciphertext
    old: [[secret, "data: {a: 'ENC[1]'}, sops: {mac: m}"]]
    new: [[secret, "data: {a: 'ENC[2]'}, sops: {mac: n}"]]
    changes: [update Secret keys kubectl]
  - case: an Argo Rollout's template
    old: [[rollout, 2, "template: {spec: {containers: [{name: a, image: 'app:1'}]}}"]]
    new: [[rollout, 2, "template: {spec: {containers: [{name: a, image: 'app:2'}]}}"]]
    warnings: [unplanned-change web]
    changes: [update Rollout web kubectl]
  - case: the same through workloadRef, under a gate
    old: [[web, 1], [rollout, 2, "workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}"]]
    new: [[web, 2], [rollout, 2, "workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}"]]
    args: --min-available 1
    errors: [unplanned-change spec.workloadRef]
    changes: [update Deployment web kubectl]
    says: [Rollout web runs this template]
  - case: a Rollout that scales cannot be held against a gate
    old: [[rollout, 4]]
    new: [[rollout, 1]]
    args: --min-available 2
    errors: [unplanned-change spec.replicas]
    changes: [update Rollout web kubectl]
  - case: Reloader restarts pods that use the ConfigMap
    old: [[config, 1, ""], [web, 1, "reloader.stakater.com/auto: 'true'", "envFrom: [{configMapRef: {name: settings}}]"]]
    new: [[config, 2, ""], [web, 1, "reloader.stakater.com/auto: 'true'", "envFrom: [{configMapRef: {name: settings}}]"]]
    changes: [update ConfigMap settings kubectl]
    plans: [web rollout]
  - case: Reloader leaves those that do not
    old: [[config, 1, ""], [web, 1, "reloader.stakater.com/auto: 'true'", ""]]
    new: [[config, 2, ""], [web, 1, "reloader.stakater.com/auto: 'true'", ""]]
    changes: [update ConfigMap settings kubectl]
    plans: [web none]
  - case: Reloader follows a pattern, used or not
    old: [[config, 1, ""], [web, 1, "configmap.reloader.stakater.com/reload: 'other, set.*'", ""]]
    new: [[config, 2, ""], [web, 1, "configmap.reloader.stakater.com/reload: 'other, set.*'", ""]]
    changes: [update ConfigMap settings kubectl]
    plans: [web rollout]
  - case: Reloader minds the kind
    old: [[config, 1, ""], [web, 1, "secret.reloader.stakater.com/auto: 'true'", "envFrom: [{configMapRef: {name: settings}}]"]]
    new: [[config, 2, ""], [web, 1, "secret.reloader.stakater.com/auto: 'true'", "envFrom: [{configMapRef: {name: settings}}]"]]
    changes: [update ConfigMap settings kubectl]
    plans: [web none]
    warnings: [stale-config web]
  - case: Reloader searches for a match
    old: [[config, 1, "reloader.stakater.com/match: 'true'"], [web, 1, "reloader.stakater.com/search: 'true'", "envFrom: [{configMapRef: {name: settings}}]"]]
    new: [[config, 2, "reloader.stakater.com/match: 'true'"], [web, 1, "reloader.stakater.com/search: 'true'", "envFrom: [{configMapRef: {name: settings}}]"]]
    changes: [update ConfigMap settings kubectl]
    plans: [web rollout]
  - case: Reloader ignores a ConfigMap that asks for it
    old: [[config, 1, "reloader.stakater.com/ignore: 'true'"], [web, 1, "reloader.stakater.com/auto: 'true'", "envFrom: [{configMapRef: {name: settings}}]"]]
    new: [[config, 2, "reloader.stakater.com/ignore: 'true'"], [web, 1, "reloader.stakater.com/auto: 'true'", "envFrom: [{configMapRef: {name: settings}}]"]]
    changes: [update ConfigMap settings kubectl]
    plans: [web none]
    warnings: [stale-config web]
  - case: Reloader ignores one that the workload excludes
    old: [[config, 1, ""], [web, 1, "reloader.stakater.com/auto: 'true', configmaps.exclude.reloader.stakater.com/reload: settings", "envFrom: [{configMapRef: {name: settings}}]"]]
    new: [[config, 2, ""], [web, 1, "reloader.stakater.com/auto: 'true', configmaps.exclude.reloader.stakater.com/reload: settings", "envFrom: [{configMapRef: {name: settings}}]"]]
    changes: [update ConfigMap settings kubectl]
    plans: [web none]
    warnings: [stale-config web]
