apiVersion: v1
items:
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations: {deprecated.daemonset.template.generation: '2', kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"annotations":{},"name":"web","namespace":"daemonset"},"spec":{"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"app:2","name":"web"}],"terminationGracePeriodSeconds":0}},"updateStrategy":{"rollingUpdate":{"maxSurge":1,"maxUnavailable":0}}}}

        '}
    creationTimestamp: '2026-12-25T19:21:18Z'
    generation: 2
    name: web
    namespace: daemonset
    resourceVersion: '206'
    uid: e11a05e7-2fc2-476a-b92d-ee31437f5f60
  spec:
    revisionHistoryLimit: 10
    selector:
      matchLabels: {app: web}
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
    updateStrategy:
      rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      type: RollingUpdate
  status: {currentNumberScheduled: 3, desiredNumberScheduled: 3, numberAvailable: 3, numberMisscheduled: 0, numberReady: 3,
    observedGeneration: 2, updatedNumberScheduled: 1}
- apiVersion: apps/v1
  data:
    spec:
      template:
        $patch: replace
        metadata:
          labels: {app: web}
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
  kind: ControllerRevision
  metadata:
    annotations: {deprecated.daemonset.template.generation: '1', kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"annotations":{},"name":"web","namespace":"daemonset"},"spec":{"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"app:1","name":"web"}],"terminationGracePeriodSeconds":0}},"updateStrategy":{"rollingUpdate":{"maxSurge":1,"maxUnavailable":0}}}}

        '}
    creationTimestamp: '2026-12-25T19:21:18Z'
    labels: {app: web, controller-revision-hash: 64c5cf7db9}
    name: web-64c5cf7db9
    namespace: daemonset
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: DaemonSet, name: web, uid: e11a05e7-2fc2-476a-b92d-ee31437f5f60}
    resourceVersion: '179'
    uid: b1eb285b-8ae2-4dfa-b6a1-4713fab734ab
  revision: 1
- apiVersion: apps/v1
  data:
    spec:
      template:
        $patch: replace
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
  kind: ControllerRevision
  metadata:
    annotations: {deprecated.daemonset.template.generation: '2', kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"annotations":{},"name":"web","namespace":"daemonset"},"spec":{"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"app:2","name":"web"}],"terminationGracePeriodSeconds":0}},"updateStrategy":{"rollingUpdate":{"maxSurge":1,"maxUnavailable":0}}}}

        '}
    creationTimestamp: '2026-12-25T19:21:27Z'
    labels: {app: web, controller-revision-hash: 864cb6c744}
    name: web-864cb6c744
    namespace: daemonset
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: DaemonSet, name: web, uid: e11a05e7-2fc2-476a-b92d-ee31437f5f60}
    resourceVersion: '196'
    uid: 8e7f5db6-2e48-4296-af3c-72b8b5073295
  revision: 2
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T19:21:19Z'
    generateName: web-
    generation: 1
    labels: {app: web, controller-revision-hash: 64c5cf7db9, pod-template-generation: '1'}
    name: web-9wsxg
    namespace: daemonset
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: DaemonSet, name: web, uid: e11a05e7-2fc2-476a-b92d-ee31437f5f60}
    resourceVersion: '193'
    uid: 2ef266e5-c1be-458c-a440-42e9466efb3b
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values: [node-1]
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
    creationTimestamp: '2026-12-25T19:21:29Z'
    generateName: web-
    generation: 1
    labels: {app: web, controller-revision-hash: 864cb6c744, pod-template-generation: '2'}
    name: web-c95qm
    namespace: daemonset
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: DaemonSet, name: web, uid: e11a05e7-2fc2-476a-b92d-ee31437f5f60}
    resourceVersion: '204'
    uid: d83b8868-f944-4e06-8536-78b40f568669
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values: [node-1]
    containers:
    - {image: 'app:2', name: web}
  status: {phase: Pending, qosClass: BestEffort}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T19:21:27Z'
    generateName: web-
    generation: 1
    labels: {app: web, controller-revision-hash: 864cb6c744, pod-template-generation: '2'}
    name: web-lnz56
    namespace: daemonset
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: DaemonSet, name: web, uid: e11a05e7-2fc2-476a-b92d-ee31437f5f60}
    resourceVersion: '200'
    uid: 015ac93f-b33a-4e60-9eed-c2acce75365b
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values: [node-2]
    containers:
    - {image: 'app:2', name: web}
  status:
    conditions:
    - {lastProbeTime: null, lastTransitionTime: '2020-01-01T00:00:00Z', status: 'True', type: Ready}
    phase: Running
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T19:21:18Z'
    generateName: web-
    generation: 1
    labels: {app: web, controller-revision-hash: 64c5cf7db9, pod-template-generation: '1'}
    name: web-s45sq
    namespace: daemonset
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: DaemonSet, name: web, uid: e11a05e7-2fc2-476a-b92d-ee31437f5f60}
    resourceVersion: '188'
    uid: 9ec04c54-d9b6-4de3-9425-871aea757719
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values: [node-0]
    containers:
    - {image: 'app:1', name: web}
  status:
    conditions:
    - {lastProbeTime: null, lastTransitionTime: '2020-01-01T00:00:00Z', status: 'True', type: Ready}
    phase: Running
    qosClass: BestEffort
kind: List
metadata: {resourceVersion: ''}
