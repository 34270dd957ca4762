id: invalid-value
severity: error
summary: A value does not have the form that its field requires.
why: >
  The value has the right type, so it passes a schema, but the server checks its form as well.
fix: >
  Write the value in the form that the finding describes.
fires:
  manifest: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
        - name: web
          image: web:1.4
          env: [{name: A=B}]
silent:
  manifest: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
        - name: web
          image: web:1.4
          env: [{name: A, value: B}]
