id: conflicting-fields
severity: error
summary: Two settings cannot be used together.
why: >
  Each would be legal alone, but the server refuses the pair. One of the two may be a default.
fix: >
  Remove or change one of them.
fires:
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports: [{port: 80, nodePort: 30080}]
silent:
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      type: NodePort
      ports: [{port: 80, nodePort: 30080}]
