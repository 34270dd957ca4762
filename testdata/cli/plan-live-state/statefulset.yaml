apiVersion: v1
items:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{},"name":"web","namespace":"statefulset"},"spec":{"replicas":3,"selector":{"matchLabels":{"app":"web"}},"serviceName":"web","template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"app:broken","name":"web"}],"terminationGracePeriodSeconds":0}}}}

        '}
    creationTimestamp: '2026-12-25T19:20:55Z'
    generation: 2
    name: web
    namespace: statefulset
    resourceVersion: '175'
    uid: 0df22ced-d5bb-41e0-9eac-bb170e7bd79b
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    podManagementPolicy: OrderedReady
    replicas: 3
    revisionHistoryLimit: 10
    selector:
      matchLabels: {app: web}
    serviceName: web
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - image: app:broken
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
      rollingUpdate: {partition: 0}
      type: RollingUpdate
  status: {availableReplicas: 2, collisionCount: 0, currentReplicas: 2, currentRevision: web-78d485ff5b, observedGeneration: 2,
    readyReplicas: 2, replicas: 3, updateRevision: web-67bccddff8, updatedReplicas: 1}
- apiVersion: apps/v1
  data:
    spec:
      template:
        $patch: replace
        metadata:
          labels: {app: web}
        spec:
          containers:
          - image: app:broken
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
    annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{},"name":"web","namespace":"statefulset"},"spec":{"replicas":3,"selector":{"matchLabels":{"app":"web"}},"serviceName":"web","template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"app:broken","name":"web"}],"terminationGracePeriodSeconds":0}}}}

        '}
    creationTimestamp: '2026-12-25T19:21:06Z'
    labels: {app: web, controller.kubernetes.io/hash: 67bccddff8}
    name: web-67bccddff8
    namespace: statefulset
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: StatefulSet, name: web, uid: 0df22ced-d5bb-41e0-9eac-bb170e7bd79b}
    resourceVersion: '167'
    uid: 25a04567-0bcd-4125-8e6b-a1e3bee16a0e
  revision: 2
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
    annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{},"name":"web","namespace":"statefulset"},"spec":{"replicas":3,"selector":{"matchLabels":{"app":"web"}},"serviceName":"web","template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"app:1","name":"web"}],"terminationGracePeriodSeconds":0}}}}

        '}
    creationTimestamp: '2026-12-25T19:20:56Z'
    labels: {app: web, controller.kubernetes.io/hash: 78d485ff5b}
    name: web-78d485ff5b
    namespace: statefulset
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: StatefulSet, name: web, uid: 0df22ced-d5bb-41e0-9eac-bb170e7bd79b}
    resourceVersion: '148'
    uid: c52ae7e5-5740-49f6-a9da-578573245dfb
  revision: 1
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T19:20:56Z'
    generateName: web-
    generation: 1
    labels: {app: web, apps.kubernetes.io/pod-index: '0', controller-revision-hash: web-78d485ff5b, statefulset.kubernetes.io/pod-name: web-0}
    name: web-0
    namespace: statefulset
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: StatefulSet, name: web, uid: 0df22ced-d5bb-41e0-9eac-bb170e7bd79b}
    resourceVersion: '153'
    uid: 392e1cb5-adf3-4745-ab99-f2a90e829c32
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
    creationTimestamp: '2026-12-25T19:20:58Z'
    generateName: web-
    generation: 1
    labels: {app: web, apps.kubernetes.io/pod-index: '1', controller-revision-hash: web-78d485ff5b, statefulset.kubernetes.io/pod-name: web-1}
    name: web-1
    namespace: statefulset
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: StatefulSet, name: web, uid: 0df22ced-d5bb-41e0-9eac-bb170e7bd79b}
    resourceVersion: '158'
    uid: f4b64559-986b-441b-9b2f-fc8752ef99ad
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
    creationTimestamp: '2026-12-25T19:21:06Z'
    generateName: web-
    generation: 1
    labels: {app: web, apps.kubernetes.io/pod-index: '2', controller-revision-hash: web-67bccddff8, statefulset.kubernetes.io/pod-name: web-2}
    name: web-2
    namespace: statefulset
    ownerReferences:
    - {apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: StatefulSet, name: web, uid: 0df22ced-d5bb-41e0-9eac-bb170e7bd79b}
    resourceVersion: '171'
    uid: e558be8a-01b7-4df7-8d51-b33547c9c0b2
  spec:
    containers:
    - {image: 'app:broken', name: web}
  status: {phase: Pending, qosClass: BestEffort}
kind: List
metadata: {resourceVersion: ''}
