# The verdicts agree with syncs by Argo CD 3.4, or follow its source where a case has no old side.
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
  job: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate, annotations: {@2}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: "app:@1"}], @3}}, @4}
  config: "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, annotations: {@2}, @3}, data: {level: l@1}}"
  generated: |
    apiVersion: batch/v1
    kind: Job
    metadata: {generateName: report-, annotations: {@1}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: "app:1"}]}}}
cases:
  - case: a hook is made anew
    old: [[job, 1, "argocd.argoproj.io/hook: PreSync"], [web, 1]]
    new: [[job, 2, "argocd.argoproj.io/hook: PreSync"], [web, 2]]
    changes: [replace Job migrate argocd, update Deployment web kubectl]
    says: ["As a hook, it runs before the other objects."]
  - case: hooks are no change while nothing else is
    old: [[job, 1, "argocd.argoproj.io/hook: PreSync"], [generated, "argocd.argoproj.io/hook: PreSync"], [web, 1]]
    new: [[job, 1, "argocd.argoproj.io/hook: PreSync"], [generated, "argocd.argoproj.io/hook: PreSync"], [web, 1]]
  - case: a hook that is not deleted first is updated
    old: [[job, 1, "argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/hook-delete-policy: HookFailed"], [web, 1]]
    new: [[job, 2, "argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/hook-delete-policy: HookFailed"], [web, 2]]
    errors: ["immutable-field spec.template.spec.containers[0].image"]
    changes: [update Deployment web kubectl]
  - case: a hook may have only a generateName
    new: [[generated, "argocd.argoproj.io/hook: PreSync"]]
  - case: no other object may
    new: [generated]
    args: --applier argocd
    errors: [missing-field metadata.name]
  - case: an unknown field is dropped
    old: [[web, 1]]
    new: [[web, 2, "", "bogus: 1"]]
    args: --applier argocd
    warnings: [unknown-field web]
    changes: [update Deployment web argocd]
  - case: but not in a server-side apply
    old: [[web, 1, "argocd.argoproj.io/sync-options: ServerSideApply=true"]]
    new: [[web, 2, "argocd.argoproj.io/sync-options: ServerSideApply=true", "bogus: 1"]]
    errors: ["unknown-field spec.template.spec.containers[0].bogus"]
  - case: Force makes an object anew if the update is refused
    old: [[web, 1, "argocd.argoproj.io/sync-options: Force=true"]]
    new: [[web, 2, "argocd.argoproj.io/sync-options: Force=true", "", "2"]]
    changes: [replace Deployment web argocd]
  - case: Force with Replace does so at every sync
    old: [[web, 1, "argocd.argoproj.io/sync-options: 'Force=true,Replace=true'"], [config, 1]]
    new: [[web, 1, "argocd.argoproj.io/sync-options: 'Force=true,Replace=true'"], [config, 2]]
    changes: [replace Deployment web argocd, update ConfigMap settings kubectl]
    plans: [web rollout]
  - case: but no sync starts by itself
    old: [[web, 1, "argocd.argoproj.io/sync-options: 'Force=true,Replace=true'"]]
    new: [[web, 1, "argocd.argoproj.io/sync-options: 'Force=true,Replace=true'"]]
    plans: [web none]
  - case: Replace alone fails on a Job, even one that is as it was
    old: [[job, 1, "argocd.argoproj.io/sync-options: Replace=true"], [config, 1]]
    new: [[job, 1, "argocd.argoproj.io/sync-options: Replace=true"], [config, 2]]
    errors: ["immutable-field metadata.annotations[argocd.argoproj.io/sync-options]"]
    changes: [update ConfigMap settings kubectl]
  - case: Force does not go with a server-side apply
    new: [[web, 1, "argocd.argoproj.io/sync-options: 'Force=true,ServerSideApply=true'"]]
    errors: ["conflicting-fields metadata.annotations[argocd.argoproj.io/sync-options]"]
  - case: it does not prune unless its Application says so
    old: [[web, 1], [config, 1]]
    new: [[web, 1]]
    args: --applier argocd
    changes: [orphan ConfigMap settings argocd]
  - case: a first sync waits for ever for a hook that needs a later object
    new: [[job, 1, "argocd.argoproj.io/hook: PreSync", "volumes: [{name: v, configMap: {name: settings}}]"], [config, 1]]
    warnings: [applied-too-late migrate]
