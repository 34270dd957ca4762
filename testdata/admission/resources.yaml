given: |
  {apiVersion: v1, kind: LimitRange, metadata: {name: bounds, namespace: NAME}, spec: {limits: [{type: Container, min: {cpu: 100m}, max: {cpu: 2}, default: {cpu: 1}, maxLimitRequestRatio: {cpu: 4}}]}}
manifest: |
  {apiVersion: v1, kind: Pod, metadata: {name: once, namespace: NAME}, spec: @}
cases:
  - after: "{containers: [{name: web, image: 'web:1'}]}"
  - after: "{containers: [{name: web, image: 'web:1', resources: {requests: {cpu: 250m}}}]}"
  - after: "{containers: [{name: web, image: 'web:1', resources: {limits: {cpu: 3}}}]}"
    finds: ["error violates-limit-range spec.containers[0].resources.limits[cpu]"]
    says: >-
      maximum cpu usage per Container is 2, but limit is 3
  - after: "{containers: [{name: web, image: 'web:1', resources: {requests: {cpu: 50m}, limits: {cpu: 100m}}}]}"
    finds: ["error violates-limit-range spec.containers[0].resources.requests[cpu]"]
    says: >-
      minimum cpu usage per Container is 100m, but request is 50m
  - after: "{containers: [{name: web, image: 'web:1', resources: {requests: {cpu: 200m}}}]}"
    finds: ["error violates-limit-range spec.containers[0].resources.limits[cpu]"]
    says: >-
      cpu max limit to request ratio per Container is 4, but provided ratio is 5.000000
  - after: "{containers: [{name: web, image: 'web:1', resources: {requests: {cpu: 1500m}}}]}"
    finds: ["error violates-limit-range spec.containers[0].resources.requests[cpu]"]
    says: >-
      must be less than or equal to cpu limit of 1
---
given: |
  {apiVersion: v1, kind: LimitRange, metadata: {name: bounds, namespace: NAME}, spec: {limits: [{type: Pod, max: {memory: 1Gi}}]}}
manifest: |
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: web, namespace: NAME}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: @
cases:
  - after: "{containers: [{name: web, image: 'web:1', resources: {limits: {memory: 1Gi}}}], initContainers: [{name: a, image: 'a:1', resources: {limits: {memory: 1Gi}}}]}"
  - after: "{containers: [{name: web, image: 'web:1', resources: {limits: {memory: 1Gi}}}], initContainers: [{name: a, image: 'a:1', restartPolicy: Always, resources: {limits: {memory: 1Gi}}}]}"
    finds: ["warning pods-refused spec.template.spec.containers"]
    says: >-
      maximum memory usage per Pod is 1Gi, but limit is 2Gi
  - after: "{containers: [{name: web, image: 'web:1'}]}"
    finds: ["warning pods-refused spec.template.spec.containers"]
    says: >-
      maximum memory usage per Pod is 1Gi
---
given: |
  {apiVersion: v1, kind: LimitRange, metadata: {name: bounds, namespace: NAME}, spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 5Gi}}]}}
manifest: |
  {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: NAME}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: @}}}}
cases:
  - after: 5Gi
  - after: 6Gi
    finds: ["error violates-limit-range spec.resources.requests[storage]"]
    says: >-
      maximum storage usage per PersistentVolumeClaim is 5Gi, but request is 6Gi
---
given: |
  {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: NAME}, spec: {hard: {requests.storage: 5Gi}}}
manifest: |
  {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: NAME}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: @}}}}
cases:
  - after: 5Gi
  - after: 6Gi
    finds: ["error exceeds-quota metadata.name"]
    says: >-
      exceeded quota: team, requested: requests.storage=6Gi, used: requests.storage=0, limited: requests.storage=5Gi
---
given: |
  {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: NAME}, spec: {hard: {services.loadbalancers: '0', services.nodeports: '1'}}}
manifest: |
  {apiVersion: v1, kind: Service, metadata: {name: web, namespace: NAME}, spec: @}
cases:
  - after: "{type: NodePort, ports: [{port: 80}]}"
  - after: "{type: LoadBalancer, ports: [{port: 80}]}"
    finds: ["error exceeds-quota metadata.name"]
    says: >-
      services.loadbalancers=1
    before: "{ports: [{port: 80}]}"
---
given: |
  {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: NAME}, spec: {hard: {cpu: 1, limits.memory: 1Gi}}}
manifest: |
  {apiVersion: v1, kind: Pod, metadata: {name: once, namespace: NAME}, spec: @}
cases:
  - after: "{containers: [{name: web, image: 'web:1', resources: {limits: {cpu: 1, memory: 1Gi}}}]}"
  - after: "{containers: [{name: web, image: 'web:1'}]}"
    finds: ["error exceeds-quota spec.containers[0].resources.requests[cpu]"]
    says: >-
      failed quota: team: must specify cpu for: web; limits.memory for: web
  - after: "{containers: [{name: web, image: 'web:1', resources: {limits: {cpu: 2, memory: 1Gi}}}]}"
    finds: ["error exceeds-quota metadata.name"]
    says: >-
      exceeded quota: team, requested: cpu=2
---
given: |
  {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: NAME}, spec: {hard: {cpu: 1}}}
  ---
  {apiVersion: v1, kind: LimitRange, metadata: {name: bounds, namespace: NAME}, spec: {limits: [{type: Container, defaultRequest: {cpu: 100m}}]}}
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: NAME}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: @
cases:
  - after: "{containers: [{name: web, image: 'web:1'}]}"
---
given: |
  {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: NAME}, spec: {hard: {pods: '0'}, scopes: [BestEffort]}}
manifest: |
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: web, namespace: NAME}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: @
cases:
  - after: "{containers: [{name: web, image: 'web:1', resources: {requests: {cpu: 1}}}]}"
  - after: "{containers: [{name: web, image: 'web:1'}]}"
    finds: ["warning pods-refused spec.template.spec.containers"]
    says: >-
      exceeded quota: team, requested: pods=1
---
given: |
  {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: NAME}, value: 5}
  ---
  {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: NAME}, spec: {hard: {requests.example.com/gpu: '1'}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [NAME]}]}}}
manifest: |
  {apiVersion: v1, kind: Pod, metadata: {name: once, namespace: NAME}, spec: @}
cases:
  - after: "{containers: [{name: web, image: 'web:1', resources: {limits: {example.com/gpu: 2}}}]}"
  - after: "{containers: [{name: web, image: 'web:1', resources: {limits: {example.com/gpu: 2}}}], priorityClassName: NAME}"
    finds: ["error exceeds-quota metadata.name"]
    says: >-
      requests.example.com/gpu=2
