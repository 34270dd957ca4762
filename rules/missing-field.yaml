id: missing-field
severity: error
summary: A field that the API server requires is absent or empty.
why: >
  The server has no default for it, and refuses the object.
fix: >
  Set the field. If it seems to be there, check its indentation.
fires:
  manifest: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
        - name: web
silent:
  manifest: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
        - name: web
          image: web:1.4
