id: invalid-address
severity: error
summary: An IP address or range is malformed, or not allowed here.
why: >
  The server parses addresses, and keeps loopback and link-local ones out of Services and endpoints.
fix: >
  Write an address such as 192.0.2.10, or a range such as 192.0.2.0/24.
fires:
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      externalIPs: [192.0.2.300]
      ports: [{port: 80}]
silent:
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      externalIPs: [192.0.2.30]
      ports: [{port: 80}]
