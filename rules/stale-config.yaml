id: stale-config
severity: warning
summary: A ConfigMap or Secret changes, and the pods that read it are not restarted.
why: >
  Only a change to the pod template starts a rollout. Environment variables and subPath mounts keep the old value, and
  other mounted files change under a program that may never read them again. A bad value then shows at some later
  restart. A restart by Reloader is planned as a rollout, and a workload annotated for Wave is not reported.
fix: >
  Make the template change with the data, through a checksum annotation or a generated name such as kustomize gives.
fires:
  from: |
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
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: debug}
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
silent:
  from: |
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
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings-2}
    data: {level: debug}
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
                  valueFrom: {configMapKeyRef: {name: settings-2, key: level}}
