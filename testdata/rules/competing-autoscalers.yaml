- case: two of one kind
  says: AmbiguousSelector
- case: KEDA's
  edit: &one {"name: nights": "name: days"}
  add: "{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: k}, spec: {scaleTargetRef: {name: web}}}"
  says: KEDA refuses
- case: KEDA takes the other over
  edit: *one
  add: |
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {name: k, annotations: {scaledobject.keda.sh/transfer-hpa-ownership: "true"}}
    spec: {scaleTargetRef: {name: web}}
- case: each folder has one
  edit: *one
  files:
    prod/keda.yaml: "{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: k}, spec: {scaleTargetRef: {name: web}}}"
- case: the cluster has one under another name
  edit: {"name: nights": "name: days"}
  old: {"{name: days}": "{name: earlier, uid: a, resourceVersion: '1'}"}
  says: '"earlier" (in the cluster)'
- case: the old manifests had, and it may be pruned
  edit: *one
  old: {"name: days": "name: earlier"}
