- case: the number of nodes is not known
  old: {"web:1.4": "web:1.3"}
  says: stalls unless the pods can use at least 4 nodes
  outcome: complete
- case: every node is taken
  old: {"web:1.4": "web:1.3"}
  args: [--nodes=3]
  says: needs 4 nodes and has 3
  outcome: stalled
- case: a node is free
  old: {"web:1.4": "web:1.3"}
  args: [--nodes=4]
  outcome: complete
- case: more replicas than nodes
  edit: {"replicas: 3": "replicas: 8"}
  old: {"web:1.4": "web:1.3"}
  args: [--nodes=5]
  says: at most 5 of 8 pods
- case: a scale-up runs out of nodes
  edit: {"replicas: 3": "replicas: 8"}
  old: {"replicas: 8": "replicas: 3"}
  args: [--nodes=5]
  says: at most 5 of 8 pods
  outcome: stalled
- case: host networking
  edit: {", hostPort: 80": "", "      containers:": "      hostNetwork: true\n      containers:"}
  says: host port 8080
- case: the host port changes
  old: {"hostPort: 80": "hostPort: 81"}
  args: [--nodes=3]
  outcome: complete
- case: anti-affinity to its own pods
  edit: &apart
    ", hostPort: 80": ""
    "      containers:": |2-
            affinity:
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
            containers:
  says: required anti-affinity allows one pod a node
- case: anti-affinity within a revision
  edit: {<<: *apart, "{topologyKey": "{matchLabelKeys: [pod-template-hash], topologyKey"}
- case: anti-affinity to other pods
  edit: {<<: *apart, "labelSelector: {matchLabels: {app: web": "labelSelector: {matchLabels: {app: db"}
- case: placeholder pods
  edit: {<<: *apart, "web:1.4": "pause:3.9", "ports: [{containerPort: 8080}]": "args: []"}
- case: anti-affinity with one replica
  edit: {<<: *apart, "replicas: 3": "replicas: 1"}
- case: the known nodes are too few
  add: "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 1}}}"
  says: needs 4 nodes and has 1
- case: the known nodes are enough
  edit: {"replicas: 3": "replicas: 1"}
  add: |
    {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 1}}}
    ---
    {apiVersion: v1, kind: Node, metadata: {name: b}, status: {allocatable: {cpu: 1}}}
- case: the port moves to another address of the node
  edit: {"hostPort: 80": "hostPort: 80, hostIP: 10.0.0.2"}
  old: {10.0.0.2: 10.0.0.1}
  args: [--nodes=3]
  outcome: complete
