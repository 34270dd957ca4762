id: forbidden-field
severity: error
summary: A field exists in the schema, but may not be set here.
why: >
  Types such as the pod spec are shared between kinds, and not every field is allowed in every place.
fix: >
  Remove the field.
fires:
  manifest: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      ephemeralContainers: [{name: debug, image: "debug:1"}]
      containers:
        - name: web
          image: web:1.4
silent:
  manifest: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
        - name: web
          image: web:1.4
