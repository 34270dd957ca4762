given: |
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: web, namespace: NAME}}
  ---
  {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: NAME}, value: 5}
  ---
  {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: NAME}, handler: a, scheduling: {nodeSelector: {pool: a}}}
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
  - after: "{containers: [{name: web, image: 'web:1'}], serviceAccountName: web, priorityClassName: NAME, runtimeClassName: NAME}"
  - after: "{containers: [{name: web, image: 'web:1'}], serviceAccountName: other}"
    finds: ["warning pods-refused spec.template.spec.serviceAccountName"]
    says: >-
      error looking up service account NAME/other: serviceaccount "other" not found
  - after: "{containers: [{name: web, image: 'web:1'}], priorityClassName: other}"
    finds: ["warning pods-refused spec.template.spec.priorityClassName"]
    says: >-
      no PriorityClass with name other was found
  - after: "{containers: [{name: web, image: 'web:1'}], priorityClassName: NAME, priority: 6}"
    finds: ["warning pods-refused spec.template.spec.priority"]
    says: >-
      priority admission controller computed 5
  - after: "{containers: [{name: web, image: 'web:1'}], runtimeClassName: other}"
    finds: ["warning pods-refused spec.template.spec.runtimeClassName"]
    says: >-
      pod rejected: RuntimeClass "other" not found
  - after: "{containers: [{name: web, image: 'web:1'}], runtimeClassName: NAME, nodeSelector: {pool: b}}"
    finds: ["warning pods-refused spec.template.spec.nodeSelector[pool]"]
    says: >-
      conflict: runtimeClass.scheduling.nodeSelector[pool] = a
---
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
  - after: "{containers: [{name: web, image: 'web:1'}], priorityClassName: other, runtimeClassName: other}"
    unknown: true
---
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: NAME, namespace: @}}
cases:
  - after: default
  - after: absent
    finds: ["error unmet-reference metadata.namespace"]
    says: >-
      namespaces "absent" not found
