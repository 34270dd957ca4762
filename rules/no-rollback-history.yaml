id: no-rollback-history
severity: warning
summary: No old revision is kept, so a rollout cannot be undone.
why: >
  With revisionHistoryLimit 0, the previous template is deleted as soon as a rollout finishes, and kubectl rollout undo
  fails. This is not reported under Helm, Flux or Argo CD, and for an overlay only with a planned rollout.
fix: >
  Keep at least one revision. If rollbacks always go through git, turn the rule off.
fires:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      revisionHistoryLimit: 0
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
silent:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      revisionHistoryLimit: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
