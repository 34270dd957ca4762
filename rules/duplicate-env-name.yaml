id: duplicate-env-name
severity: warning
summary: A container sets the same environment variable twice.
why: >
  The last value wins. An apply merges the list by name, so removing one of the two entries later removes both, and a
  server-side apply refuses the list.
fix: >
  Keep one entry.
fires:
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
              env:
                - {name: MODE, value: a}
                - {name: MODE, value: b}
silent:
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
              env:
                - {name: MODE, value: a}
                - {name: LEVEL, value: b}
