id: apply-conflict
severity: error
summary: Server-side apply would conflict with another field manager.
why: >
  The old object has two list items with one key, such as an env name. Only client-side apply or create can write that,
  so they own the items, and kubectl apply --server-side refuses to take them over.
fix: >
  Apply the change once with --force-conflicts. If your applier always forces, as Flux does, turn this rule off.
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
