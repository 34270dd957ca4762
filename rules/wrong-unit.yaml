id: wrong-unit
severity: warning
summary: An amount of memory, storage or CPU is in a unit that cannot be meant.
why: >
  For memory and storage, m means thousandths of a byte and a bare number means bytes, so 640m and 640 are both next to
  nothing. Such amounts are reported below 1Mi, except for a single byte. For CPU a bare number means whole cores, and a
  request is reported from 250.
fix: >
  Write 640Mi for memory and storage, and 500m for CPU.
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
              resources: {limits: {memory: 640m}}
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
              resources: {limits: {memory: 640Mi}}
