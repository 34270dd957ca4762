# Changes of one workload among a few nodes. tests/plan/placement_test.cpp says what the keys mean.

# Resources
- case: the surge pod finds no room, and maxUnavailable cures that
  nodes: [{cpu: 1}, {cpu: 1}]
  pod: {cpu: 1}
  outcome: stalled
  says: "Stalls with 2 of 2 pods available at step 1, because the scheduler finds no node for a new pod: 0/2 nodes are available: 2 Insufficient cpu."
  fix: set maxUnavailable to 1, 1
  rule: pods-unschedulable
- case: each new pod waits for an old one to terminate
  nodes: [{cpu: 1}, {cpu: 1}]
  pod: {cpu: 1}
  spec: "strategy: {rollingUpdate: {maxUnavailable: 1}}"
  seconds: 62
- case: with room for both versions nothing waits
  nodes: [{cpu: 2}, {cpu: 2}]
  pod: {cpu: 1}
  spec: "strategy: {rollingUpdate: {maxUnavailable: 1}}"
  seconds: 1
- case: a terminating pod holds its share of a quota, also where no node is known
  cluster: "{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: 3}}}"
  seconds: 32
- case: one more node is offered before an edit that takes the only pod down
  nodes: [{cpu: 1}]
  replicas: 1
  pod: {cpu: 1}
  outcome: stalled
  fix: add a node like n0, 1
  rule: pods-unschedulable
- case: no edit helps a pod that is larger than any node
  nodes: [{cpu: 1}, {cpu: 1}]
  new: {cpu: 2}
  outcome: stalled
  rule: pods-unschedulable
- case: a sidecar adds to the init container after it
  nodes: [{cpu: 2}]
  new: {spec: "initContainers: [{name: a, image: 'a:1', restartPolicy: Always, resources: {requests: {cpu: 1}}}, {name: b, image: 'b:1', resources: {requests: {cpu: 1500m}}}]"}
  outcome: stalled
  rule: pods-unschedulable
- case: a RuntimeClass adds its overhead
  nodes: [{cpu: 2}]
  cluster: "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: vm}, handler: vm, overhead: {podFixed: {cpu: 1500m}}}"
  new: {spec: "runtimeClassName: vm"}
  outcome: stalled
  says: Stalls with 2 of 2 pods available at step 3
  fix: add a node like n0, 2
  rule: pods-unschedulable
- case: far more replicas than could be played
  nodes: [{cpu: 4}, {cpu: 4}]
  pod: {cpu: 1}
  newReplicas: 1000000
  image: same
  outcome: stalled
  says: Stalls with 8 of 1000000 pods available, because the nodes have room for at most 8 of its pods
  rule: pods-unschedulable
- case: a count of nodes takes the place of the known ones
  nodes: [{cpu: 1}, {cpu: 1}]
  pod: {cpu: 1}
  args: --nodes 3
  says: the known nodes are left aside

# Quotas
- case: a quota is raised by no more than it takes
  cluster: "{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {requests.cpu: 1, pods: 9}}}"
  replicas: 1
  pod: {cpu: 700m}
  outcome: stalled
  says: "exceeded quota: team, requested: requests.cpu=700m, used: requests.cpu=700m, limited: requests.cpu=1"
  fix: raise requests.cpu of ResourceQuota "team" to 1400m, 1
  rule: quota-blocks-rollout

# Where the old pods run
- case: it depends on where the old pods run, if that is not known
  nodes: &pools [{cpu: 2}, {cpu: 2, labels: "disk: ssd"}]
  pod: {cpu: 1}
  new: &ssd {cpu: 1, spec: "nodeSelector: {disk: ssd}"}
  mayStall: if 2 of its pods run on n1 now, it stalls with 2 of 2 pods available at step 1
  fix: set maxUnavailable to 1, 1
  rule: rollout-may-stall
- case: the cluster's own pods settle that
  nodes: *pools
  pod: {cpu: 1}
  new: *ssd
  pods: [{node: n0, cpu: 1, owner: ReplicaSet/web-abc}, {node: n0, cpu: 1, owner: ReplicaSet/web-abc}]
  says: its own pods still run where --cluster has them
- case: it depends on which old pod goes first
  nodes: *pools
  pod: {cpu: 1}
  new: *ssd
  pods: [{node: n0, cpu: 1, owner: ReplicaSet/web-abc}, {node: n1, cpu: 1, owner: ReplicaSet/web-abc}]
  mayStall: if the next old pod to go is on n0,
  fix: set maxUnavailable to 1, 1
  rule: rollout-may-stall
- case: a gate on time does not pass a rollout that may stall
  nodes: *pools
  pod: {cpu: 1}
  new: *ssd
  args: --max-duration 1h
  mayStall: it stalls
  fix: set maxUnavailable to 1, 1
  rule: broken-gate rollout-may-stall
- case: the pods of a Deployment with a longer name are not its own
  nodes: [{cpu: 3}]
  pod: {cpu: 1}
  pods: [{node: n0, cpu: 1, owner: ReplicaSet/web-admin-abc}]
  outcome: stalled
  fix: set maxUnavailable to 1, 1
  rule: pods-unschedulable
- case: an autoscaled workload has as many pods as the cluster says
  nodes: [{cpu: 3}]
  replicas: none
  pod: {cpu: 1}
  beside: "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}"
  pods: [&own {node: n0, cpu: 1, owner: ReplicaSet/web-abc}, *own, *own]
  outcome: stalled
  says: it has 3 replicas, as many as --cluster has of its pods
  fix: set maxUnavailable to 1, 2
  rule: pods-unschedulable

# Room that may be freed
- case: preemption could make room
  nodes: [{cpu: 3}]
  pod: {cpu: 1}
  pods: [{node: n0, cpu: 1, spec: "priority: -5"}]
  mayStall: unless the scheduler preempts pods of a lower priority,
  fix: set maxUnavailable to 1, 1
  rule: rollout-may-stall
- case: a pod that never preempts gains nothing by its priority
  nodes: [{cpu: 3}]
  cluster: "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 9, preemptionPolicy: Never}"
  pod: {cpu: 1, spec: "priorityClassName: high"}
  pods: [{node: n0, cpu: 1}]
  outcome: stalled
  fix: set maxUnavailable to 1, 1
  rule: pods-unschedulable
- case: preemption that would not be enough
  nodes: [{cpu: 2500m}]
  pod: {cpu: 1}
  pods: [{node: n0, cpu: 100m, spec: "priority: -5"}]
  outcome: stalled
  fix: set maxUnavailable to 1, 1
  rule: pods-unschedulable
- case: a Job could end
  nodes: [{cpu: 3}]
  pod: {cpu: 1}
  pods: [{node: n0, cpu: 1, owner: Job/report}]
  mayStall: unless a Job ends,
  fix: set maxUnavailable to 1, 1
  rule: rollout-may-stall
- case: a node autoscaler could add a node
  nodes: [{cpu: 2, labels: "karpenter.sh/nodepool: general"}]
  pod: {cpu: 1}
  mayStall: unless the node autoscaler adds a node,
  fix: set maxUnavailable to 1, 1
  rule: rollout-may-stall
- case: another scheduler may judge otherwise
  nodes: [{cpu: 2}]
  pod: {cpu: 1, spec: "schedulerName: batch"}
  mayStall: unless scheduler "batch" has other rules,
  fix: set maxUnavailable to 1, 1
  rule: rollout-may-stall
- case: a webhook may add the toleration
  nodes: [{cpu: 2, spec: "taints: [{key: team, effect: NoSchedule}]"}]
  cluster: "{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: teams}, webhooks: [{name: a.example.com, rules: [{apiGroups: [''], apiVersions: [v1], resources: [pods], operations: [CREATE]}]}]}"
  mayStall: unless MutatingWebhookConfiguration "teams" adds a toleration,
  rule: rollout-may-stall

# Pods among each other
- case: anti-affinity needs a node more, under the rule that guesses so without nodes
  nodes: [{}, {}]
  pod: {spec: &apart "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}"}
  outcome: stalled
  says: 2 node(s) didn't match pod anti-affinity rules
  fix: set maxUnavailable to 1, 1
  rule: too-few-nodes
- case: that guess is not made where the nodes are enough
  nodes: [{}, {}, {}]
  pod: {spec: *apart}
- case: a running pod of another namespace keeps it away
  nodes: [{}]
  pods: [{node: n0, namespace: db, spec: "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, namespaceSelector: {}, labelSelector: {matchLabels: {app: web}}}]}}"}]
  outcome: stalled
  says: 1 node(s) didn't satisfy existing pods anti-affinity rules
  fix: add a node like n0, 0
  rule: pods-unschedulable
- case: affinity for pods that are not known is taken to be met
  nodes: [{}]
  new: {spec: &near "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: db}}}]}}"}
  says: the pods that its affinity asks for will be there
- case: affinity for pods that the namespace does not have
  nodes: [{}]
  pods: [{node: n0}]
  new: {spec: *near}
  outcome: stalled
  says: 1 node(s) didn't match pod affinity rules
  rule: pods-unschedulable
- case: affinity for pods that come with the change
  nodes: [{}]
  pods: [{node: n0}]
  new: {spec: *near}
  beside: "{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: db}, spec: {selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: 'db:1'}]}}}}"
- case: a spread that counts old pods is cured by matchLabelKeys
  nodes: [{cpu: 1, labels: "zone: a"}, {cpu: 9, labels: "zone: b"}]
  replicas: 3
  pod: {cpu: 1, spec: "topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]"}
  outcome: stalled
  says: 1 Insufficient cpu, 1 node(s) didn't match pod topology spread constraints
  fix: set maxUnavailable to 1, 2
  rule: pods-unschedulable spread-counts-old-pods

# Volumes
- case: a ReadWriteOnce disk stalls it if the new pod lands elsewhere
  nodes: [{}, {}]
  replicas: 1
  cluster: &disk |
    {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], volumeName: disk}}
    ---
    {apiVersion: v1, kind: PersistentVolume, metadata: {name: disk}, spec: {csi: {driver: disk.example.com}}}
  pod: {spec: &mounts "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"}
  pods: [{node: n0, owner: ReplicaSet/web-abc}]
  mayStall: if the first new pod lands on n1, it stalls with 1 of 1 pod available at step 1, because a new pod needs a ReadWriteOnce volume
  fix: set maxUnavailable to 1, 0
  rule: exclusive-volume
- case: on one node they share it
  nodes: [{}]
  replicas: 1
  cluster: *disk
  pod: {spec: *mounts}
- case: a claim that the namespace does not have
  nodes: [{}]
  cluster: *disk
  new: {spec: "volumes: [{name: data, persistentVolumeClaim: {claimName: date}}]"}
  outcome: stalled
  says: persistentvolumeclaim "date" not found
  rule: pods-unschedulable
- case: a StatefulSet's pod is tied to the zone of its own volume
  kind: StatefulSet
  nodes: [{cpu: 1, labels: "topology.kubernetes.io/zone: a"}, {cpu: 9, labels: "topology.kubernetes.io/zone: b"}]
  cluster: |
    {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-web-0}, spec: {volumeName: disk}}
    ---
    {apiVersion: v1, kind: PersistentVolume, metadata: {name: disk, labels: {topology.kubernetes.io/zone: a}}}
  spec: "serviceName: web, volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]"
  new: {cpu: 2}
  outcome: stalled
  says: "no node for pod web-0: 0/2 nodes are available: 1 Insufficient cpu, 1 node(s) had no available volume zone"
  rule: pods-unschedulable

# DaemonSets
- case: a DaemonSet runs on the nodes that it tolerates, cordoned or not
  kind: DaemonSet
  nodes: [{}, {spec: "unschedulable: true"}, {spec: "taints: [{key: gpu, effect: NoSchedule}]"}]
  says: Replaces all 2 pods.
- case: a DaemonSet leaves the nodes that it no longer selects
  kind: DaemonSet
  nodes: [{}, {}, {labels: "disk: ssd"}]
  new: {spec: "nodeSelector: {disk: ssd}"}
  says: Scales from 3 to 1 pod and replaces the old ones. For a time none is available; at most 3 run at once.
- case: one full node stalls a DaemonSet
  kind: DaemonSet
  nodes: [{cpu: 4}, {cpu: 1}, {cpu: 4}]
  new: {cpu: 2}
  outcome: stalled
  says: "Stalls with 2 of 3 pods available at step 2, because node n1 has no room for the new pod: Insufficient cpu"
  rule: pods-unschedulable
- case: a DaemonSet's surge pod needs room beside the old one
  kind: DaemonSet
  nodes: [{cpu: 4}, {cpu: 1}]
  pod: {cpu: 1}
  spec: "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}"
  outcome: stalled
  says: no room for the new pod beside the old one
  fix: set maxSurge to 0 and maxUnavailable to 1, 1
  rule: pods-unschedulable
- case: a critical DaemonSet may preempt
  kind: DaemonSet
  nodes: [{cpu: 2}]
  pods: [{node: n0, cpu: 1}]
  pod: {spec: &critical "priorityClassName: system-node-critical"}
  new: {cpu: 2, spec: *critical}
  mayStall: unless the scheduler preempts
  rule: rollout-may-stall
- case: a DaemonSet's pods count against a quota
  kind: DaemonSet
  nodes: [{}, {}]
  cluster: "{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: 2}}, status: {used: {pods: 2}}}"
  spec: "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}"
  outcome: stalled
  fix: set maxSurge to 0 and maxUnavailable to 1, 1
  rule: quota-blocks-rollout
- case: a quota that the cluster's pods show to be too small already
  nodes: [{}]
  cluster: "{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: 4}}, status: {used: {pods: 4}}}"
  spec: "strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}"
  pods: [{node: n0, owner: ReplicaSet/web-abc}]
  outcome: stalled
  fix: raise pods of ResourceQuota "team" to 5, 1
  rule: quota-blocks-rollout
- case: the pods that an autoscaler has added are not charged twice
  nodes: [{}]
  replicas: none
  cluster: "{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: 4}}, status: {used: {pods: 3}}}"
  beside: "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}"
  pod: {cpu: 1}
  pods: [*own, *own, *own]
