- case: no request
  says: container "web" requests no cpu
- case: a limit serves
  edit: {"requests: {memory: 64Mi}": "limits: {cpu: 1}"}
- case: a sidecar lacks it
  edit:
    "memory: 64Mi": "cpu: 1"
    "      containers:": "      initContainers: [{name: a, image: 'a:1'}, {name: b, image: 'b:1', restartPolicy: Always}]\n      containers:"
  says: container "b"
- case: without metrics it goes by CPU
  edit: {"  metrics:": "  # metrics:"}
  says: the cpu request
- case: an amount needs no request
  edit: {"Utilization, averageUtilization: 70": "AverageValue, averageValue: 100m"}
- case: the pod has resources of its own
  edit: {"      containers:": "      resources: {requests: {cpu: 1}}\n      containers:"}
- case: a LimitRange fills it in
  add: |
    apiVersion: v1
    kind: LimitRange
    metadata: {name: bounds}
    spec: {limits: [{type: Container, defaultRequest: {cpu: 100m}}]}
- case: a metric of one container
  edit:
    "Resource, resource: {": "ContainerResource, containerResource: {container: a, "
    "      containers:": "      containers:\n        - {name: a, image: 'a:1', resources: {requests: {cpu: 1}}}"
