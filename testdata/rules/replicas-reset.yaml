- case: replicas give way to an autoscaler
  says: "removing replicas: 6 makes this apply scale to 1 pod"
- case: there was one pod anyway
  old: {"replicas: 6": "replicas: 1"}
- case: a server-side apply that brings the autoscaler, so that the applier alone owns the count
  args: [--server-side]
  says: scale to 1 pod
- case: a server-side apply after the autoscaler has written the count
  args: [--server-side]
  old:
    "apiVersion: apps/v1\nkind: Deployment": |-
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: web}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 9}
      ---
      apiVersion: apps/v1
      kind: Deployment
- case: the cluster's count was never applied
  old: {"{name: web}": "{name: web, uid: u1, resourceVersion: '7'}"}
