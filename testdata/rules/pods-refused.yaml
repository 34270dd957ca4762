- case: a LimitRange
  says: will refuse its pods
- case: before 1.34 the server does not look at a StatefulSet's pods
  edit: &invalid {Deployment: StatefulSet, "memory: 1Gi}}": "memory: 1Mi}}, volumeMounts: [{name: data, mountPath: /data}]"}
  old: {", volumeMounts: [{name: data, mountPath: /data}]": ""}
  args: [--kubernetes-version=1.33]
  says: '"data"'
  outcome: stalled
- case: from 1.34 it does
  edit: *invalid
  args: [--kubernetes-version=1.34]
  invalid: true
- case: the LimitRange is one of a folder's alternatives
  edit: {", namespace: shop": "", "512Mi": 2Gi}
  files:
    bounds.yaml: "{apiVersion: v1, kind: LimitRange, metadata: {name: a}, spec: {limits: [{type: Container, max: {memory: 64Mi}}]}}"
    z.yaml: "{apiVersion: v1, kind: LimitRange, metadata: {name: bounds}, spec: {limits: [{type: Container, max: {memory: 2Gi}}]}}"
