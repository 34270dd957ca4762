- case: the first new pod is refused
  old: {"web:1.4": "web:1.3"}
  says: takes requests.cpu to 1500m, over the 1200m
  outcome: stalled
- case: a count of pods
  edit: {"requests.cpu: 1200m": "pods: 2"}
  says: takes pods to 3
- case: limits stand in for requests
  edit: {"{requests: ": "{limits: "}
  says: 1500m
- case: larger pods run out of room later
  old: {"cpu: 500m": "cpu: 300m"}
  says: the last new pod takes requests.cpu to 1300m
  outcome: stalled
- case: other workloads count
  edit: {1200m: 1500m}
  add: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api}
    spec:
      strategy: {type: Recreate}
      selector: {matchLabels: {app: api}}
      template:
        metadata: {labels: {app: api}}
        spec: {containers: [{name: api, image: "api:1", resources: {requests: {cpu: 100m}}}]}
  says: 1600m
- case: an old pod may go first
  edit: {"replicas: 2": "replicas: 2\n  strategy: {rollingUpdate: {maxUnavailable: 1}}"}
- case: the quota has a scope
  edit: {"  hard:": "  scopes: [Terminating]\n  hard:"}
- case: the quota is in another namespace
  edit: {"{name: team}": "{name: team, namespace: other}"}
- case: a limit on memory
  edit: {"requests.cpu: 1200m": "limits.memory: 2Gi", "{requests: {cpu: 500m}}": "{limits: {memory: 1Gi}}"}
  says: takes limits.memory to 3Gi, over the 2Gi
