id: apply-conflict
severity: error
summary: Server-side apply would conflict with another field manager.
why: >
  The manifest changes a field that the live object's managedFields give to another manager, as after kubectl scale or
  kubectl edit. Or the old object has two list items with one key, such as an env name, which only another manager can
  have written. kubectl apply --server-side and Helm 4 refuse to take such fields over.
fix: >
  Leave the field out, or apply the change once with --force-conflicts. If Flux or Argo CD applies it, say so with
  --applier: they always force.
fires:
  args: [--server-side]
  from: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              env: [{name: MODE, value: a}, {name: MODE, value: b}]
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              env: [{name: MODE, value: b}]
silent:
  args: [--server-side]
  from: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              env: [{name: MODE, value: a}]
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              env: [{name: MODE, value: b}]
