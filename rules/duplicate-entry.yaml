id: duplicate-entry
severity: error
summary: Two entries share a name, port or path that must be unique.
why: >
  The server tells the entries apart by that value, and refuses the object.
fix: >
  Change one of the two, or remove it.
fires:
  manifest: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      volumes: [{name: data, emptyDir: {}}, {name: data, emptyDir: {}}]
      containers:
        - name: web
          image: web:1.4
silent:
  manifest: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      volumes: [{name: data, emptyDir: {}}, {name: cache, emptyDir: {}}]
      containers:
        - name: web
          image: web:1.4
