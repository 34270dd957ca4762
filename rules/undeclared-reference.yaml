id: undeclared-reference
severity: error
summary: A pod refers to a volume, claim or container that it does not declare.
why: >
  These names are resolved within the pod spec, when the object is applied.
fix: >
  Declare it, or use a name that is declared.
fires:
  manifest: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
        - name: web
          image: web:1.4
          volumeMounts: [{name: data, mountPath: /data}]
silent:
  manifest: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      volumes: [{name: data, emptyDir: {}}]
      containers:
        - name: web
          image: web:1.4
          volumeMounts: [{name: data, mountPath: /data}]
