given: |
  {apiVersion: v1, kind: Namespace, metadata: {name: NAME, labels: {pod-security.kubernetes.io/enforce: restricted}}}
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
  - after: "{containers: [{name: web, image: 'web:1', securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}], securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}}"
  - after: "{containers: [{name: web, image: 'web:1'}]}"
    finds: ["warning pods-refused spec.template.spec.containers[0].securityContext.allowPrivilegeEscalation"]
    says: >-
      violates PodSecurity "restricted:latest": allowPrivilegeEscalation != false (container "web" must set
      securityContext.allowPrivilegeEscalation=false), unrestricted capabilities (container "web" must set
      securityContext.capabilities.drop=["ALL"]), runAsNonRoot != true (pod or container "web" must set
      securityContext.runAsNonRoot=true), seccompProfile (pod or container "web" must set
      securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost")
---
given: |
  {apiVersion: v1, kind: Namespace, metadata: {name: NAME, labels: {pod-security.kubernetes.io/enforce: baseline}}}
manifest: |
  {apiVersion: v1, kind: Pod, metadata: {name: once, namespace: NAME}, spec: @}
cases:
  - after: "{containers: [{name: web, image: 'web:1'}]}"
  - after: "{containers: [{name: web, image: 'web:1', ports: [{containerPort: 80}]}], hostNetwork: true}"
    finds: ["error violates-pod-security spec.hostNetwork"]
    says: >-
      host namespaces (hostNetwork=true), hostPort (container "web" uses hostPort 80)
  - after: "{containers: [{name: web, image: 'web:1', securityContext: {capabilities: {add: [CHOWN, SYS_ADMIN, NET_RAW]}}}]}"
    finds: ["error violates-pod-security spec.containers[0].securityContext.capabilities.add[1]"]
    says: >-
      non-default capabilities (container "web" must not include "NET_RAW", "SYS_ADMIN" in securityContext.capabilities.add)
  - after: "{containers: [{name: web, image: 'web:1'}], volumes: [{name: a, hostPath: {path: /}}], securityContext: {sysctls: [{name: net.core.somaxconn, value: '1'}]}}"
    finds: ["error violates-pod-security spec.volumes[0].hostPath"]
    says: >-
      hostPath volumes (volume "a"), forbidden sysctls (net.core.somaxconn)
  - after: "{containers: [{name: web, image: 'web:1', securityContext: {seLinuxOptions: {type: spc_t}}}], securityContext: {seLinuxOptions: {user: u}, appArmorProfile: {type: Unconfined}}}"
    finds: ["error violates-pod-security spec.securityContext.appArmorProfile"]
    says: >-
      seLinuxOptions (pod and container "web" set forbidden securityContext.seLinuxOptions: type "spc_t"; user may not be set)
  - after: "{containers: [{name: web, image: 'web:1', livenessProbe: {tcpSocket: {port: 1, host: h}}, securityContext: {privileged: true}}]}"
    finds: ["error violates-pod-security spec.containers[0].livenessProbe.tcpSocket.host"]
    says: >-
      probe or lifecycle host (container "web" uses probe or lifecycle host "h"), privileged
---
given: |
  {apiVersion: v1, kind: Namespace, metadata: {name: NAME, labels: {pod-security.kubernetes.io/enforce: baseline, pod-security.kubernetes.io/enforce-version: v1.33}}}
manifest: |
  {apiVersion: v1, kind: Pod, metadata: {name: once, namespace: NAME}, spec: @}
cases:
  - after: "{containers: [{name: web, image: 'web:1', livenessProbe: {tcpSocket: {port: 1, host: h}}}]}"
---
given: |
  {apiVersion: v1, kind: Namespace, metadata: {name: NAME, labels: {pod-security.kubernetes.io/warn: baseline}}}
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
  - after: "{containers: [{name: web, image: 'web:1'}], hostPID: true}"
    finds: ["warning violates-pod-security spec.template.spec.hostPID"]
    says: >-
      host namespaces (hostPID=true)
---
manifest: |
  {apiVersion: v1, kind: Namespace, metadata: {name: NAME-b, labels: {@}}}
cases:
  - after: "pod-security.kubernetes.io/enforce: strict"
    finds: ["error invalid-label metadata.labels[pod-security.kubernetes.io/enforce]"]
  - after: "pod-security.kubernetes.io/warn-version: v1.30"
