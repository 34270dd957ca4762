id: removed-while-used
severity: warning
summary: The change deletes an object that another one still names.
why: >
  This covers the ConfigMaps, Secrets and ServiceAccount of a pod, the Service behind an Ingress or a route, and a
  HelmRelease's valuesFrom. Running pods carry on, so the fault may show only when one is replaced. A name that a custom
  resource mentions is taken to be made by its operator, as with an ExternalSecret.
fix: >
  Keep the object, or change the reference in the same change.
fires:
  args: [--applier, helm4]
  from: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
    ---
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
              envFrom: [{configMapRef: {name: settings}}]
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
              envFrom: [{configMapRef: {name: settings}}]
silent:
  args: [--applier, helm4]
  from: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
    ---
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
              envFrom: [{configMapRef: {name: settings}}]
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
