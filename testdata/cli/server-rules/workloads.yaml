apiVersion: apps/v1
kind: Deployment
metadata: {name: Web}
spec:
  minReadySeconds: 600
  strategy:
    rollingUpdate: {maxSurge: "1", maxUnavailable: 0}
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: shop}
    spec:
      volumes:
        - name: settings
          configMap: {name: web, defaultMode: 644}
      containers:
        - name: web
          image: web:1.4
          imagePullPolicy: always
          readinessProbe:
            httpGet: {path: /ready, port: "8080"}
          resources:
            requests: {memory: 1Gi}
            limits: {memory: 1G}
          volumeMounts:
            - {name: setings, mountPath: /etc/web}
            - {name: setings, mountPath: /etc/web.d}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  updateStrategy:
    rollingUpdate: {maxSurge: 1}
  selector:
    matchExpressions: [{key: app, operator: In}]
  template:
    metadata:
      labels: {app: agent}
    spec:
      containers: [{name: agent, image: "agent:2"}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: "0 3 * * 7"
  timeZone: Europe/Berlim
  jobTemplate:
    spec:
      template:
        spec:
          containers: [{name: report, image: "report:2"}]
