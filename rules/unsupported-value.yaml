id: unsupported-value
severity: error
summary: A value is not one of those that its field allows.
why: >
  The server compares the value with a fixed list, and case counts.
fix: >
  Use one of the values that the finding lists.
fires:
  manifest: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
        - name: web
          image: web:1.4
          imagePullPolicy: always
silent:
  manifest: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
        - name: web
          image: web:1.4
          imagePullPolicy: Always
