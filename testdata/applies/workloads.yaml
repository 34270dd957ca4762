manifest: |
  {apiVersion: apps/v1, kind: Deployment, metadata: {name: NAME}, spec: {@,
   template: {metadata: {labels: {app: a, tier: b}}, spec: {containers: [{name: c, image: "c:1"}]}}}}
cases:
  - {before: "selector: {matchLabels: {app: a}}", after: "selector: {matchLabels: {app: a, tier: b}}",
     finds: ["immutable-field spec.selector.matchLabels[tier]"]}
  - {before: "selector: {matchLabels: {app: a}}", after: "selector: {matchLabels: {app: a}, matchExpressions: []}"}
  - {before: "selector: {matchLabels: {app: a}}", after: "selector: {matchLabels: {app: a}}, strategy: {type: Recreate}"}
  - {before: "selector: {matchLabels: {app: a}}", after: "selector: {matchLabels: {app: a}}, strategy: {type: Recreate}",
     serverSide: true, finds: [invalid-after-merge spec.strategy.rollingUpdate]}
  - {before: "selector: {matchLabels: {app: a}}, strategy: {rollingUpdate: {maxSurge: 2}}", serverSide: true,
     after: "selector: {matchLabels: {app: a}}, strategy: {type: Recreate}"}
  - {before: "selector: {matchLabels: {app: a}}, strategy: {type: RollingUpdate}", serverSide: true,
     after: "selector: {matchLabels: {app: a}}, strategy: {type: Recreate}",
     finds: [invalid-after-merge spec.strategy.rollingUpdate]}
  - {before: "selector: {matchLabels: {app: a}}, strategy: {type: Recreate}", after: "selector: {matchLabels: {app: a}}"}
  - {before: "selector: {matchLabels: {app: a}}, strategy: {rollingUpdate: {maxSurge: 0}}",
     after: "selector: {matchLabels: {app: a}}, strategy: {rollingUpdate: {maxUnavailable: 0}}"}
  - {after: "selector: {matchLabels: {app: a}}, replicas: 2147483648", finds: [out-of-range spec.replicas]}
  - {after: "selector: {matchLabels: {app: a}}, replicas: '2'", finds: [wrong-type spec.replicas]}
  - {after: "selectr: {matchLabels: {app: a}}", finds: [unknown-field spec.selectr]}
  - {after: "matchLabels: {app: a}", finds: [unknown-field spec.matchLabels]}
  - {after: "selector: {matchLabels: {app: a}}, extra: null"}
  - {after: "selector: {matchLabels: {app: a}}, extra: null", serverSide: true, finds: [unknown-field spec.extra]}
---
manifest: |
  {apiVersion: apps/v1, kind: Deployment, metadata: {name: NAME}, spec: {selector: {matchLabels: {app: a}},
   template: {metadata: {labels: {app: a}}, spec: {@}}}}
cases:
  - {before: "serviceAccountName: admin, containers: [{name: c, image: c}]", after: "containers: [{name: c, image: c}]",
     finds: [kept-by-apply spec.template.spec.serviceAccountName]}
  - {before: "volumes: [{name: v}], containers: [{name: c, image: c}]",
     after: "volumes: [{name: v, configMap: {name: m}}], containers: [{name: c, image: c}]"}
  - {before: "volumes: [{name: v}], containers: [{name: c, image: c}]", serverSide: true,
     after: "volumes: [{name: v, configMap: {name: m}}], containers: [{name: c, image: c}]",
     finds: ["invalid-after-merge spec.template.spec.volumes[0].configMap"]}
  - {before: "containers: [{name: c, image: c, readinessProbe: {httpGet: {port: 80}}}]",
     after: "containers: [{name: c, image: c, readinessProbe: {tcpSocket: {port: 80}}}]"}
  - {before: "containers: [{name: c, image: c, readinessProbe: {httpGet: {port: 80}}}]", serverSide: true,
     after: "containers: [{name: c, image: c, readinessProbe: {tcpSocket: {port: 80}}}]"}
  - {before: "containers: [{name: c, image: c, env: [{name: A, value: a}, {name: A, value: b}]}]",
     after: "containers: [{name: c, image: c, env: [{name: A, value: b}]}]",
     finds: ["lost-by-apply spec.template.spec.containers[0].env[0]"]}
  - {after: "containers: [{name: c, image: c, ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]}]",
     serverSide: true}
  - {after: "containers: [{name: c, image: c, ports: [{containerPort: 53}, {containerPort: 53, protocol: TCP}]}]",
     serverSide: true, finds: ["duplicate-entry spec.template.spec.containers[0].ports[1]"]}
  - {after: "containers: [{name: c, imgae: c}]", finds: ["unknown-field spec.template.spec.containers[0].imgae"]}
  - {after: "containers: [{name: c, image: c, resources: {limits: {cpu: 0.5, memory: 1GB}}}]",
     finds: ["malformed-value spec.template.spec.containers[0].resources.limits[memory]"]}
  - {after: "containers: [{name: c, image: c, resources: {limits: {cpu: ' 1 ', memory: null}}}]"}
  - {after: "containers: [{name: c, image: c, restartPolicy: Always}]",
     finds: ["dropped-field spec.template.spec.containers[0].restartPolicy"]}
  - {after: "containers: {name: c, image: c}", finds: [wrong-type spec.template.spec.containers]}
  - {after: "hostnameOverride: h, containers: [{name: c, image: c}]",
     finds: [dropped-field spec.template.spec.hostnameOverride]}
---
manifest: |
  {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: NAME}, spec: {selector: {matchLabels: {app: a}}, @,
   template: {metadata: {labels: {app: a}}, spec: {containers: [{name: c, image: "c:1"}]}}}}
cases:
  - {before: "serviceName: a", after: "serviceName: b", finds: [immutable-field spec.serviceName]}
  - {before: "podManagementPolicy: Parallel", after: "replicas: 1", finds: [immutable-field spec.podManagementPolicy]}
  - {before: "replicas: 1", after: "updateStrategy: {type: OnDelete}",
     finds: [invalid-after-merge spec.updateStrategy.rollingUpdate]}
  - {before: "updateStrategy: {type: RollingUpdate}", after: "updateStrategy: {type: OnDelete}"}
  - {before: "replicas: 1", after: "updateStrategy: {type: OnDelete, rollingUpdate: null}"}
  - before: &claim "volumeClaimTemplates: [{metadata: {name: d}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]"
    after: "volumeClaimTemplates: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: d}, spec: {volumeMode: Filesystem, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1073741824}}}}]"
  - before: *claim
    after: "volumeClaimTemplates: [{metadata: {name: d, labels: {a: b}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]"
    finds: ["immutable-field spec.volumeClaimTemplates[0].metadata.labels[a]"]
---
manifest: |
  {apiVersion: batch/v1, kind: Job, metadata: {name: NAME}, spec: {@ restartPolicy: Never, containers: [{name: c, image: c}]}}}}
cases:
  - {before: "template: {spec: {", after: "backoffLimit: 1, parallelism: 2, template: {spec: {dnsPolicy: ClusterFirst,"}
  - {before: "template: {spec: {", after: "template: {spec: {nodeSelector: {a: b},",
     finds: ["immutable-field spec.template.spec.nodeSelector[a]"]}
  - {before: "suspend: true, template: {spec: {", after: "template: {spec: {nodeSelector: {a: b},"}
  - {before: "template: {spec: {", after: "completions: 2, template: {spec: {", finds: [immutable-field spec.completions]}
  - {before: "completionMode: Indexed, completions: 2, template: {spec: {",
     after: "completionMode: Indexed, completions: 3, parallelism: 3, template: {spec: {"}
---
manifest: "{apiVersion: v1, kind: Pod, metadata: {name: NAME}, spec: {@}}"
cases:
  - {before: "containers: [{name: c, image: 'c:1'}]", after: "containers: [{name: c, image: c}], tolerations: [{key: a, operator: Exists}]"}
  - {before: "containers: [{name: c, image: c}]", after: "containers: [{name: c, image: c, args: [a]}]",
     finds: ["immutable-field spec.containers[0].args"]}
  - {before: "containers: [{name: c, image: c, resources: {limits: {cpu: 1}}}]",
     after: "enableServiceLinks: true, containers: [{name: c, image: c, resources: {limits: {cpu: 1}, requests: {cpu: 1000m}}}]"}
  - {before: "activeDeadlineSeconds: 5, containers: [{name: c, image: c}]",
     after: "activeDeadlineSeconds: 6, containers: [{name: c, image: c}]", finds: [immutable-field spec.activeDeadlineSeconds]}
---
manifest: "{apiVersion: v1, kind: Pod, metadata: {name: NAME}, spec: {containers: [{name: c, image: c}], @}}"
cases:
  - {before: "", after: "tolerations: [{operator: Exists}]", finds: [immutable-field spec.tolerations]}
  - {before: "", after: "tolerations: [{operator: Exists, effect: NoSchedule}]"}
  - {before: "", after: "tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists}]",
     finds: [immutable-field spec.tolerations]}
  - {before: "", after: "tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 5}]"}
  - {before: "tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}]", after: ""}
  - {before: "tolerations: [{key: node.kubernetes.io/disk-pressure, operator: Exists}]", after: "",
     finds: [immutable-field spec.tolerations]}
  - {before: "tolerations: [{operator: Exists}]", after: "tolerations: [{operator: Exists}, {key: a, operator: Exists}]"}
