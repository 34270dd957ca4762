apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations: {deployment.kubernetes.io/revision: '2', kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"web","namespace":"deployment"},"spec":{"replicas":4,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"app:2","name":"web"}],"terminationGracePeriodSeconds":0}}}}

        '}
    creationTimestamp: '2026-12-25T19:20:32Z'
    generation: 2
    name: web
    namespace: deployment
    resourceVersion: '144'
    uid: dbe1a327-a002-4a81-b1a0-ac923637afd5
  spec:
    progressDeadlineSeconds: 600
    replicas: 4
    revisionHistoryLimit: 10
    selector:
      matchLabels: {app: web}
    strategy:
      rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}
      type: RollingUpdate
    template:
      metadata:
        labels: {app: web}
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
    - {lastTransitionTime: '2026-12-25T19:20:36Z', lastUpdateTime: '2026-12-25T19:20:36Z', message: Deployment has minimum
        availability., reason: MinimumReplicasAvailable, status: 'True', type: Available}
    - {lastTransitionTime: '2026-12-25T19:20:32Z', lastUpdateTime: '2026-12-25T19:20:45Z', message: ReplicaSet "web-864cb6c744"
        is progressing., reason: ReplicaSetUpdated, status: 'True', type: Progressing}
    observedGeneration: 2
    readyReplicas: 3
    replicas: 5
    unavailableReplicas: 2
    updatedReplicas: 3
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations: {deployment.kubernetes.io/desired-replicas: '4', deployment.kubernetes.io/max-replicas: '5', deployment.kubernetes.io/revision: '1'}
    creationTimestamp: '2026-12-25T19:20:32Z'
    generation: 3
    labels: {app: web, pod-template-hash: 64c5cf7db9}
    name: web-64c5cf7db9
    namespace: deployment
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: Deployment, name: web, uid: dbe1a327-a002-4a81-b1a0-ac923637afd5}
    resourceVersion: '141'
    uid: bea71e02-3885-4715-a790-ea6653eb90be
  spec:
    replicas: 2
    selector:
      matchLabels: {app: web, pod-template-hash: 64c5cf7db9}
    template:
      metadata:
        labels: {app: web, pod-template-hash: 64c5cf7db9}
      spec:
        containers:
        - image: app:1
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
  status: {availableReplicas: 2, fullyLabeledReplicas: 2, observedGeneration: 3, readyReplicas: 2, replicas: 2}
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations: {deployment.kubernetes.io/desired-replicas: '4', deployment.kubernetes.io/max-replicas: '5', deployment.kubernetes.io/revision: '2'}
    creationTimestamp: '2026-12-25T19:20:42Z'
    generation: 3
    labels: {app: web, pod-template-hash: 864cb6c744}
    name: web-864cb6c744
    namespace: deployment
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: Deployment, name: web, uid: dbe1a327-a002-4a81-b1a0-ac923637afd5}
    resourceVersion: '143'
    uid: afca6512-8651-4b57-bd53-bd991858d499
  spec:
    replicas: 3
    selector:
      matchLabels: {app: web, pod-template-hash: 864cb6c744}
    template:
      metadata:
        labels: {app: web, pod-template-hash: 864cb6c744}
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
  status: {availableReplicas: 1, fullyLabeledReplicas: 3, observedGeneration: 3, readyReplicas: 1, replicas: 3}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T19:20:32Z'
    generateName: web-64c5cf7db9-
    generation: 1
    labels: {app: web, pod-template-hash: 64c5cf7db9}
    name: web-64c5cf7db9-dr8qp
    namespace: deployment
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: ReplicaSet, name: web-64c5cf7db9, uid: bea71e02-3885-4715-a790-ea6653eb90be}
    resourceVersion: '94'
    uid: abe23e0d-b934-4060-a3bc-ef643662fc64
  spec:
    containers:
    - {image: 'app:1', name: web}
  status:
    conditions:
    - {lastProbeTime: null, lastTransitionTime: '2020-01-01T00:00:00Z', status: 'True', type: Ready}
    phase: Running
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T19:20:32Z'
    generateName: web-64c5cf7db9-
    generation: 1
    labels: {app: web, pod-template-hash: 64c5cf7db9}
    name: web-64c5cf7db9-ms746
    namespace: deployment
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: ReplicaSet, name: web-64c5cf7db9, uid: bea71e02-3885-4715-a790-ea6653eb90be}
    resourceVersion: '97'
    uid: 2f0b822e-295d-4e86-ab99-46aaacee474a
  spec:
    containers:
    - {image: 'app:1', name: web}
  status:
    conditions:
    - {lastProbeTime: null, lastTransitionTime: '2020-01-01T00:00:00Z', status: 'True', type: Ready}
    phase: Running
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T19:20:43Z'
    generateName: web-864cb6c744-
    generation: 1
    labels: {app: web, pod-template-hash: 864cb6c744}
    name: web-864cb6c744-69sgv
    namespace: deployment
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: ReplicaSet, name: web-864cb6c744, uid: afca6512-8651-4b57-bd53-bd991858d499}
    resourceVersion: '116'
    uid: 87a1717b-2c57-46a9-98b3-97977b853a1a
  spec:
    containers:
    - {image: 'app:2', name: web}
  status: {phase: Pending, qosClass: BestEffort}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T19:20:45Z'
    generateName: web-864cb6c744-
    generation: 1
    labels: {app: web, pod-template-hash: 864cb6c744}
    name: web-864cb6c744-k6lv7
    namespace: deployment
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: ReplicaSet, name: web-864cb6c744, uid: afca6512-8651-4b57-bd53-bd991858d499}
    resourceVersion: '135'
    uid: 7980e03a-4c59-42e3-8e92-753e13cee4c4
  spec:
    containers:
    - {image: 'app:2', name: web}
  status: {phase: Pending, qosClass: BestEffort}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T19:20:42Z'
    generateName: web-864cb6c744-
    generation: 1
    labels: {app: web, pod-template-hash: 864cb6c744}
    name: web-864cb6c744-q4lh4
    namespace: deployment
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: ReplicaSet, name: web-864cb6c744, uid: afca6512-8651-4b57-bd53-bd991858d499}
    resourceVersion: '126'
    uid: 194ea62d-0e3a-4e9e-b40f-93e4da986a2d
  spec:
    containers:
    - {image: 'app:2', name: web}
  status:
    conditions:
    - {lastProbeTime: null, lastTransitionTime: '2020-01-01T00:00:00Z', status: 'True', type: Ready}
    phase: Running
    qosClass: BestEffort
kind: List
metadata: {resourceVersion: ''}
