- case: Recreate
  says: Recreate stops all 3 pods
- case: maxUnavailable covers every replica
  edit: {"{type: Recreate}": "{rollingUpdate: {maxUnavailable: 100%}}"}
  says: maxUnavailable lets a rollout stop all 3 pods
- case: both limits round to zero
  edit: {"replicas: 3": "replicas: 1", "{type: Recreate}": "{rollingUpdate: {maxSurge: 0}}"}
  says: both come to 0
- case: both limits round to zero, and another pod stays
  edit: {"{type: Recreate}": "{rollingUpdate: {maxSurge: 0}}"}
- case: a StatefulSet of one
  edit: &single {Deployment: StatefulSet, "replicas: 3": "replicas: 1", "strategy: {type: Recreate}": "serviceName: web"}
  old: {"web:1.4": "web:1.3"}
  says: a StatefulSet cannot surge
- case: a StatefulSet of one, with no rollout
  edit: *single
- case: a StatefulSet of three
  edit: {Deployment: StatefulSet, "strategy: {type: Recreate}": "serviceName: web"}
  old: {"web:1.4": "web:1.3"}
- case: a volume forces the choice
  edit: &claim {"      containers:": "      volumes: [{name: d, persistentVolumeClaim: {claimName: d}}]\n      containers:"}
- case: but a planned rollout is reported
  edit: *claim
  old: {"web:1.4": "web:1.3"}
  says: Recreate stops
- case: no Service depends on it
  edit: {"selector: {app: web}": "type: ClusterIP"}
- case: the largest count
  edit: {"replicas: 3": "replicas: 2147483647"}
  says: all 2147483647 pods
- case: one replica under Recreate is meant to run alone
  edit: {"replicas: 3": "replicas: 1"}
- case: the Service only offers metrics
  edit: {"{port: 80,": "{name: http-metrics, port: 80,"}
