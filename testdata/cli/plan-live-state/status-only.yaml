apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"web","namespace":"deployment"},"spec":{"replicas":4,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"app:2","name":"web"}],"terminationGracePeriodSeconds":0}}}}
    creationTimestamp: "2026-12-25T19:20:32Z"
    generation: 2
    name: web
    namespace: deployment
    resourceVersion: "144"
    uid: dbe1a327-a002-4a81-b1a0-ac923637afd5
  spec:
    progressDeadlineSeconds: 600
    replicas: 4
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: app:2
          imagePullPolicy: IfNotPresent
          name: web
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 0
  status:
    availableReplicas: 3
    conditions:
    - lastTransitionTime: "2026-12-25T19:20:36Z"
      lastUpdateTime: "2026-12-25T19:20:36Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-25T19:20:32Z"
      lastUpdateTime: "2026-12-25T19:20:45Z"
      message: ReplicaSet "web-864cb6c744" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 2
    readyReplicas: 3
    replicas: 5
    unavailableReplicas: 2
    updatedReplicas: 3
kind: List
metadata:
  resourceVersion: ""
