id: missing-config-key
severity: warning
summary: A pod reads a key that the ConfigMap or Secret beside it does not have.
why: >
  The apply succeeds, but the kubelet cannot start a container without the key. An object that is not among the
  manifests, or has no keys at all, is taken to be filled elsewhere. So is a key that a container's kubectl script
  mentions together with the object.
fix: >
  Correct the key, add it, or mark the reference optional.
fires:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              env:
                - name: LEVEL
                  valueFrom: {configMapKeyRef: {name: settings, key: levle}}
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              env:
                - name: LEVEL
                  valueFrom: {configMapKeyRef: {name: settings, key: level}}
