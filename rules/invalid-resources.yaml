id: invalid-resources
severity: error
summary: Resource requests, limits or quotas are not legal.
why: >
  A request may not exceed its limit, no amount may be negative, and a resource is either built in or has a domain
  prefix.
fix: >
  Mend the name or the amount, and check the unit: 500m is half, 500M is 500 million.
fires:
  manifest: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
        - name: web
          image: web:1.4
          resources: {requests: {memory: 1Gi}, limits: {memory: 1G}}
silent:
  manifest: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
        - name: web
          image: web:1.4
          resources: {requests: {memory: 1G}, limits: {memory: 1Gi}}
