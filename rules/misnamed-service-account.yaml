id: misnamed-service-account
severity: warning
summary: Pods name a ServiceAccount that is not here, while one that is here goes unused.
why: >
  The server accepts the workload, and refuses its pods if the account does not exist. Accounts often live elsewhere, so
  this is reported only beside an account that no pod or custom resource uses. Outside a chart, the two names must also
  be alike.
fix: >
  Use one name in both places. In a chart, take both from one helper.
fires:
  manifest: |
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: runner}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          serviceAccountName: shop-runner
          containers:
            - name: web
              image: web:1.4
silent:
  manifest: |
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: runner}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          serviceAccountName: runner
          containers:
            - name: web
              image: web:1.4
