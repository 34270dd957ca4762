- case: a partition at the replicas
  says: lower partition to 2
- case: a paused Deployment
  edit:
    StatefulSet: Deployment
    "  serviceName: web\n": ""
    "updateStrategy: {rollingUpdate: {partition: 3}}": "paused: true"
  says: paused
- case: OnDelete with a new template
  edit: &onDelete {"rollingUpdate: {partition: 3}": "type: OnDelete"}
  old: {"web:1.4": "web:1.3"}
  says: OnDelete
  outcome: partial
- case: OnDelete with no change
  edit: *onDelete
- case: a ReplicaSet with a new template
  edit: &bare {StatefulSet: ReplicaSet, "  serviceName: web\n  updateStrategy: {rollingUpdate: {partition: 3}}\n": ""}
  old: {"web:1.4": "web:1.3"}
  says: a ReplicaSet never replaces
- case: a ReplicaSet that only scales
  edit: *bare
  old: {"replicas: 3": "replicas: 2"}
