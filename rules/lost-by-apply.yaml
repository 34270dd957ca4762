id: lost-by-apply
severity: warning
summary: Client-side apply succeeds, and leaves out a port or an env entry of the manifest.
why: >
  It tells a list's items apart by one key: ports by number, whatever their protocol, and env entries by name. Of two
  items with one key, an added one is merged into the other, and removing one removes both.
fix: >
  Make this change with `kubectl apply --server-side` or `kubectl replace`.
fires:
  from: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports:
        - {name: stream, port: 53}
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports:
        - {name: stream, port: 53}
        - {name: packet, port: 53, protocol: UDP}
silent:
  from: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports:
        - {name: stream, port: 53}
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports:
        - {name: stream, port: 53}
        - {name: packet, port: 54, protocol: UDP}
