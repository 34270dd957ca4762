- case: replicas give way to an autoscaler
  says: "removing replicas: 6 makes this apply scale to 1 pod"
- case: there was one pod anyway
  old: {"replicas: 6": "replicas: 1"}
- case: a server-side apply
  args: [--server-side]
- case: the cluster's count was never applied
  old: {"{name: web}": "{name: web, uid: u1, resourceVersion: '7'}"}
