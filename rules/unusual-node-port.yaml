id: unusual-node-port
severity: warning
summary: A Service asks for a node port outside the range that clusters allow by default.
why: >
  The API server hands out node ports from 30000 to 32767 unless its --service-node-port-range says otherwise, and
  refuses any other. A server-side dry run does not notice.
fix: >
  Choose a port in that range, or leave nodePort out. If your clusters have another range, turn this rule off.
fires:
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      type: NodePort
      ports: [{port: 80, nodePort: 8080}]
silent:
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      type: NodePort
      ports: [{port: 80, nodePort: 30080}]
