manifest: "{apiVersion: v1, kind: Service, metadata: {name: NAME}, spec: {@}}"
cases:
  - {before: "ports: [{port: 80}]", after: "ports: [{port: 80}], clusterIP: None", finds: [immutable-field spec.clusterIP]}
  - {before: "ports: [{port: 80}], clusterIP: None", after: "ports: [{port: 80}]", finds: [kept-by-apply spec.clusterIP]}
  - {before: "ports: [{port: 80}], clusterIP: None", after: "ports: [{port: 80}], type: NodePort", finds: [immutable-field spec.type]}
  - {before: "ports: [{port: 80}], clusterIP: 10.96.0.21", after: "ports: [{port: 80}], clusterIP: 10.96.0.22",
     finds: [immutable-field spec.clusterIP]}
  - {before: "ports: [{port: 80}], clusterIP: 10.96.0.23", after: "ports: [{port: 80}]"}
  - {before: "ports: [{port: 80}], type: NodePort", after: "ports: [{port: 80}]"}
  - {before: "ports: [{port: 80}]", after: "type: ExternalName, externalName: example.com"}
  - {before: "ports: [{port: 80}], type: LoadBalancer", after: "ports: [{port: 80}], type: LoadBalancer, loadBalancerClass: a.io/b",
     finds: [immutable-field spec.loadBalancerClass]}
  - {before: "ports: [{name: a, port: 53}]", after: "ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP}]",
     finds: ["lost-by-apply spec.ports[1]"]}
  - {before: "ports: [{name: a, port: 53}]", after: "ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP}]", serverSide: true}
  - {before: &twins "ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP}]", after: "ports: [{name: a, port: 53}]",
     finds: ["lost-by-apply spec.ports[0]"]}
  - {before: *twins, after: "ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP, targetPort: 1}]",
     finds: ["lost-by-apply spec.ports[1]"]}
  - {before: *twins, after: "ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP}, {name: c, port: 80}]"}
  - {before: "ports: [{name: a, port: 80}]", after: "ports: [{name: a, port: 81}]"}
---
manifest: "{apiVersion: v1, kind: Secret, metadata: {name: NAME}, @}"
cases:
  - {before: "immutable: true, stringData: {a: b}", after: "immutable: true, data: {a: Yg==}"}
  - {before: "immutable: true, stringData: {a: b}", after: "immutable: true, stringData: {a: c}", finds: ["immutable-field stringData"]}
  - {before: "immutable: true, stringData: {a: b, c: d}", after: "immutable: true, stringData: {a: b}"}
  - {before: "immutable: true, data: {a: Yg==, c: Yg==}", after: "immutable: true, data: {a: Yg==}", finds: ["immutable-field data"]}
  - {before: "immutable: true", after: "type: Opaque", finds: [immutable-field immutable]}
  - {before: "stringData: {a: b}", after: "immutable: true, stringData: {a: c}"}
  - {before: "type: Opaque", after: "type: example.com/key", finds: [immutable-field type]}
  - {after: "data: {a: Yg}", finds: ["malformed-value data"]}
  - {after: "data: {a: \"Yg\\n==\", b: [1, 2]}"}
---
manifest: "{apiVersion: v1, kind: ConfigMap, metadata: {name: NAME, @}}"
cases:
  - {after: "creationTimestamp: '2024-02-29T12:00:00.5+01:00'"}
  - {after: "creationTimestamp: '2023-02-29T12:00:00Z'", finds: [malformed-value metadata.creationTimestamp]}
  - {after: "creationTimestamp: ''", finds: [malformed-value metadata.creationTimestamp]}
  - {after: "managedFields: [{manager: a, operation: Update}]", serverSide: true, finds: [forbidden-field metadata.managedFields]}
  - {after: "managedFields: []", serverSide: true, finds: [forbidden-field metadata.managedFields]}
---
manifest: "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: NAME}, spec: {accessModes: [ReadWriteOnce], @}}"
cases:
  - {before: "resources: {requests: {storage: 2Gi}}", after: "resources: {requests: {storage: 1Gi}}",
     finds: ["immutable-field spec.resources.requests[storage]"]}
  - {before: "resources: {requests: {storage: 1Gi}}", after: "resources: {requests: {storage: 1024Mi}}, storageClassName: a, volumeName: v"}
  - {before: "resources: {requests: {storage: 1Gi}}, storageClassName: a", after: "resources: {requests: {storage: 1Gi}}, storageClassName: b",
     finds: [immutable-field spec.storageClassName]}
---
manifest: "{apiVersion: v1, kind: PersistentVolume, metadata: {name: NAME}, spec: {accessModes: [ReadWriteOnce], @}}"
cases:
  - {before: "capacity: {storage: 2Gi}, hostPath: {path: /a}", after: "capacity: {storage: 1Gi}, hostPath: {path: /a, type: ''}"}
  - {before: "capacity: {storage: 1Gi}, hostPath: {path: /a}", after: "capacity: {storage: 1Gi}, hostPath: {path: /b}",
     finds: [immutable-field spec.hostPath.path]}
---
manifest: "{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: NAME}, roleRef: {kind: Role, @}}"
cases:
  - {before: "name: a", after: "name: a, apiGroup: rbac.authorization.k8s.io"}
  - {before: "name: a", after: "name: b", finds: [immutable-field roleRef.name]}
---
manifest: "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: NAME}, provisioner: a.io/b, @}"
cases:
  - {before: "parameters: {}", after: "reclaimPolicy: Delete, allowVolumeExpansion: true"}
  - {before: "parameters: {a: b}", after: "parameters: {a: c}", finds: ["immutable-field parameters[a]"]}
  - after: "allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a, b]}, {key: rack, values: [r]}]},
      {matchLabelExpressions: [{key: zone, values: [c]}]},
      {matchLabelExpressions: [{key: rack, values: [r]}, {key: zone, values: [b, a]}]}]"
    finds: ["duplicate-entry allowedTopologies[2].matchLabelExpressions"]
  - after: "allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a, b]}]},
      {matchLabelExpressions: [{key: zone, values: [a]}]}]"
---
manifest: "{apiVersion: v1, kind: ResourceQuota, metadata: {name: NAME}, spec: {hard: {pods: 1}, scopes: [@]}}"
cases:
  - {before: "BestEffort, Terminating", after: "Terminating, BestEffort"}
  - {before: "BestEffort", after: "Terminating", finds: [immutable-field spec.scopes]}
---
manifest: "{@, metadata: {name: NAME}}"
cases:
  - {after: "apiVersion: v1, kind: Configmap", finds: [unknown-kind kind]}
  - {after: "apiVersion: apps/v1, kind: ConfigMap", finds: [unknown-kind apiVersion]}
  - {after: "apiVersion: core/v1, kind: ConfigMap", finds: [unknown-kind apiVersion]}
  - {after: "apiVersion: rbac.authorisation.k8s.io/v1, kind: Role", finds: [unknown-kind apiVersion]}
  - {after: "apiVersion: extensions/v1beta1, kind: Ingress", finds: [removed-api apiVersion]}
  - {after: "apiVersion: policy/v1beta1, kind: PodSecurityPolicy", finds: [removed-api apiVersion]}
  - {after: "apiVersion: certificates.k8s.io/v1beta1, kind: ClusterTrustBundle", finds: [unknown-kind apiVersion]}
