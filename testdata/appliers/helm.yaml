# What the recorded upgrades in testdata/helm do not show: warnings, a lint, and objects of a cluster.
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
  role: "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader, @1}}"
cases:
  - case: a deleted claim that pods still mount
    old: [[web, 1, "", "", "", "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]"], claim]
    new: [[web, 1, "", "", "", "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]"]]
    args: --applier helm4
    warnings: [deletes-data data]
    changes: [delete PersistentVolumeClaim data helm4]
    says: [still mounts it]
  - case: kubectl leaves it
    old: [[config, 1], claim]
    new: [[config, 1]]
    changes: [orphan PersistentVolumeClaim data kubectl]
  - case: a deleted workload has a plan that says so
    old: [[config, 1], [web, 1]]
    new: [[config, 1]]
    args: --applier helm3
    changes: [delete Deployment web helm3]
    says: ["Is deleted, with its pods."]
  - case: a dropped field does not excuse the field that it was meant for
    new: [[job, 1, "", "initContainers: [{name: a, imgae: b}]"]]
    args: --applier helm3
    errors: ["missing-field spec.template.spec.initContainers[0].image"]
    warnings: [unknown-field migrate]
  - case: Helm 4 can be told to work client-side
    new: [[web, 1, "", "bogus: 1"]]
    args: --applier helm4 --server-side=false
    warnings: [unknown-field web]
  - case: a test that the server would refuse does not fail the release
    new: [[job, 1, "helm.sh/hook: test", "dnsPolicy: bogus"]]
    args: --applier helm4
    warnings: [unsupported-value migrate]
  - case: a Job with a short life may be gone by the upgrade
    old: [[job, 1, "", "", "ttlSecondsAfterFinished: 60"]]
    new: [[job, 2, "", "", "ttlSecondsAfterFinished: 60"]]
    args: --applier helm4
    warnings: [immutable-field migrate]
    changes: [update Job migrate helm4]
  - case: in a lint, a hook that needs the release's own object fails only the first install
    new: [[job, 1, "helm.sh/hook: pre-install", "volumes: [{name: v, configMap: {name: settings}}]"], [config, 1]]
    args: --applier helm4
    warnings: [applied-too-late migrate]
  - case: and not at all if it runs only on upgrades
    new: [[job, 1, "helm.sh/hook: pre-upgrade", "volumes: [{name: v, configMap: {name: settings}}]"], [config, 1]]
    args: --applier helm4
  - case: piped output of helm template keeps its hooks where no applier is named
    old: [[job, 1, "helm.sh/hook: pre-upgrade"]]
    new: [[job, 2, "helm.sh/hook: pre-upgrade"]]
    changes: [replace Job migrate kubectl]
  - case: an object of the cluster that no release owns is not deleted
    old: [[config, 1], [claim, "", "", "uid: u, resourceVersion: '1'"]]
    new: [[config, 1]]
    args: --applier helm4
    changes: [orphan PersistentVolumeClaim data helm4]
  - case: a namespace on a kind that has none is no new object
    old: [[role, "namespace: shop"]]
    new: [role]
    args: --applier helm4
  - case: a hook that carries the marks of a release can join it
    old: [[config, 1, "helm.sh/hook: pre-install, meta.helm.sh/release-name: shop", "labels: {app.kubernetes.io/managed-by: Helm}"]]
    new: [[config, 2, "", "labels: {app.kubernetes.io/managed-by: Helm}"]]
    args: --applier helm4
    changes: [update ConfigMap settings helm4]
