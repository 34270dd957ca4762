id: rolls-nothing
severity: warning
summary: A new template replaces no running pod.
why: >
  The apply succeeds and the old version keeps running if a Deployment is paused, a StatefulSet's partition is at or
  above its replicas, the strategy is OnDelete, or the workload is a bare ReplicaSet. The last two are reported only
  when the template does change.
fix: >
  Resume the Deployment, lower the partition, delete the pods yourself, or use a Deployment.
fires:
  manifest: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: web}
    spec:
      replicas: 3
      serviceName: web
      updateStrategy: {rollingUpdate: {partition: 3}}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
silent:
  manifest: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: web}
    spec:
      replicas: 3
      serviceName: web
      updateStrategy: {rollingUpdate: {partition: 2}}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
