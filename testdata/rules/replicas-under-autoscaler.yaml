- case: a HorizontalPodAutoscaler
  says: back to 4, although HorizontalPodAutoscaler "web" may have chosen anything from 4 to 9
- case: a ScaledObject
  edit:
    autoscaling/v2: keda.sh/v1alpha1
    HorizontalPodAutoscaler: ScaledObject
    minReplicas: minReplicaCount
    maxReplicas: maxReplicaCount
  says: ScaledObject "web" may have chosen anything from 4 to 9
- case: the autoscaler has no choice
  edit: {"maxReplicas: 9": "maxReplicas: 4"}
- case: it scales another kind
  edit: {"kind: Deployment, name": "kind: StatefulSet, name"}
