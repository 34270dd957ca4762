# The old side is an object as a cluster prints it, with its managedFields.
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
  live: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      uid: u
      resourceVersion: "1"
      labels: {app.kubernetes.io/managed-by: Helm}
      annotations: {meta.helm.sh/release-name: shop, deployment.kubernetes.io/revision: "1"}
      managedFields:
        - manager: @1
          operation: @2
          fieldsV1:
            f:spec:
              f:selector: {}
              f:template:
                f:metadata: {f:labels: {f:app: {}}}
                f:spec:
                  f:containers:
                    'k:{"name":"main"}':
                      .: {}
                      f:name: {}
                      f:image: {}
                      f:env: {'k:{"name":"DEBUG"}': {.: {}, f:name: {}, f:value: {}}}
        - {manager: scaler, operation: Update, subresource: scale, fieldsV1: {f:spec: {f:replicas: {}}}}
        - manager: kubectl-rollout
          operation: Update
          fieldsV1: {f:spec: {f:template: {f:metadata: {f:annotations: {.: {}, f:restartedAt: {}}}, @4}}}
    spec:
      replicas: @3
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}, annotations: {restartedAt: noon}}
        spec: {containers: [{name: main, image: "app:1", env: [{name: DEBUG, value: "1"}]}]}
cases:
  - case: what other managers added stays
    old: [[live, kubectl, Apply, 4]]
    new: [[web, 1, "", "env: [{name: DEBUG, value: '1'}]"]]
    args: --server-side
    plans: [web none]
  - case: what the applier no longer names goes
    old: [[live, kubectl, Apply, 4]]
    new: [[web, 1]]
    args: --server-side
    changes: [update Deployment web kubectl-server-side]
    plans: [web rollout]
  - case: unless another manager owns it too
    old: [[live, kubectl, Apply, 4, "f:spec: {f:containers: {'k:{\"name\":\"main\"}': {f:env: {'k:{\"name\":\"DEBUG\"}': {.: {}, f:value: {}}}}}}"]]
    new: [[web, 1]]
    args: --server-side
    plans: [web none]
  - case: another manager's value is a conflict
    old: [[live, helm, Apply, 7]]
    new: [[web, 1, "", "env: [{name: DEBUG, value: '1'}]"]]
    args: --applier helm4
    errors: [apply-conflict spec.replicas]
  - case: a release that began client-side has no conflicts, and still removes its fields
    old: [[live, helm, Update, 7]]
    new: [[web, 1]]
    args: --applier helm4
    changes: [update Deployment web helm4]
    says: ["env[0]"]
  - case: Flux is known by its manager, forces the conflict, and removes what kubectl added
    old: [[live, kustomize-controller, Apply, 7]]
    new: [[web, 1, "", "env: [{name: DEBUG, value: '1'}]"]]
    args: --server-side
    changes: [update Deployment web flux]
