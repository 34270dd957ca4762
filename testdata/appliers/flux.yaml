# No Flux was run for these. They follow the source of kustomize-controller.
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
  claim: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data, annotations: {@1}, @3}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, @2}
  service: |
    apiVersion: v1
    kind: Service
    metadata: {name: web, annotations: {kustomize.toolkit.fluxcd.io/force: enabled}}
    spec: {selector: {app: web}, ports: [{port: 80}], @1}
  namespace: "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}"
cases:
  - case: force chooses Flux, which makes a Job anew
    old: [[job, 1, "kustomize.toolkit.fluxcd.io/force: enabled"]]
    new: [[job, 2, "kustomize.toolkit.fluxcd.io/force: Enabled"]]
    changes: [replace Job migrate flux]
    says: [It runs again]
  - case: without force, an immutable field is an error
    old: [[job, 1]]
    new: [[job, 2]]
    args: --applier flux
    errors: ["immutable-field spec.template.spec.containers[0].image"]
  - case: a named applier does not listen to the annotation
    old: [[job, 1, "kustomize.toolkit.fluxcd.io/force: enabled"]]
    new: [[job, 2, "kustomize.toolkit.fluxcd.io/force: enabled"]]
    args: --applier kubectl
    errors: ["immutable-field spec.template.spec.containers[0].image"]
  - case: force leaves an update that the server takes an update
    old: [[web, 1, "kustomize.toolkit.fluxcd.io/force: enabled"]]
    new: [[web, 2, "kustomize.toolkit.fluxcd.io/force: enabled"]]
    args: --min-available 3
    changes: [update Deployment web flux]
  - case: a workload that is made anew loses all its pods at once
    old: [[web, 1, "kustomize.toolkit.fluxcd.io/force: enabled"]]
    new: [[web, 1, "kustomize.toolkit.fluxcd.io/force: enabled", "", "2"]]
    args: --min-available 1
    errors: [broken-gate spec.selector]
    changes: [replace Deployment web flux]
    plans: [web rollout]
    says: [Is deleted with its 4 pods and made anew. For a time none is available]
  - case: a forced claim loses its data
    old: [[claim, "kustomize.toolkit.fluxcd.io/force: enabled", "storageClassName: slow"]]
    new: [[claim, "kustomize.toolkit.fluxcd.io/force: enabled", "storageClassName: fast"]]
    warnings: [deletes-data data]
    changes: [replace PersistentVolumeClaim data flux]
  - case: a forced Service loses its address
    old: [service]
    new: [[service, "clusterIP: None"]]
    warnings: [service-made-anew web]
    changes: [replace Service web flux]
  - case: it prunes, but not what is marked
    old: [[web, 1], [config, 1], [claim, "kustomize.toolkit.fluxcd.io/prune: disabled"]]
    new: [[web, 1]]
    args: --applier flux
    changes: [delete ConfigMap settings flux, orphan PersistentVolumeClaim data flux]
  - case: a pruned Namespace takes along what is marked, and what is still in the manifests
    old: [namespace, [config, 1, "", "namespace: shop"], [claim, "kustomize.toolkit.fluxcd.io/prune: disabled", "", "namespace: shop"]]
    new: [[config, 1, "", "namespace: shop"]]
    args: --applier flux
    warnings: [deletes-data data, deletes-data shop]
    changes: [delete ConfigMap settings flux, delete Namespace shop flux, delete PersistentVolumeClaim data flux]
  - case: a workload that it is told to leave alone does not roll
    old: [[web, 1, "kustomize.toolkit.fluxcd.io/reconcile: disabled"]]
    new: [[web, 2, "kustomize.toolkit.fluxcd.io/reconcile: disabled"]]
    warnings: [ignored-change web]
    plans: [web none]
  - case: it refuses a key that is written twice
    new: [[web, 1, "", "name: main"]]
    args: --applier flux
    errors: [duplicate-key]
  - case: it refuses an object that is written twice
    new: [[config, 1], [config, 2]]
    args: --applier flux
    errors: [already-exists metadata.name]
