id: service-made-anew
severity: warning
summary: A Service is deleted, and another takes its place.
why: >
  A Service that is renamed or forced loses its cluster IP, its node ports and its load balancer. Clients keep using
  the old name or address until someone moves them, or their DNS answers expire.
fix: >
  Add the new Service first, move the clients, and remove the old one in a later change.
fires:
  args: [--applier, helm4]
  from: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {type: LoadBalancer, selector: {app: web}, ports: [{port: 80}]}
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: storefront}
    spec: {type: LoadBalancer, selector: {app: web}, ports: [{port: 80}]}
silent:
  args: [--applier, helm4]
  from: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {type: LoadBalancer, selector: {app: web}, ports: [{port: 80}]}
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {type: LoadBalancer, selector: {app: web}, ports: [{port: 80}]}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: storefront}
    spec: {type: LoadBalancer, selector: {app: web}, ports: [{port: 80}]}
