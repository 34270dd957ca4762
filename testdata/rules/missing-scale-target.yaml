- case: a wrong name
  says: there is no Deployment "website"
- case: a wrong kind
  edit: {"Deployment, name: website": "StatefulSet, name: web"}
  says: if it means Deployment "web"
- case: a custom kind
  edit: {"apps/v1, kind: Deployment": "argoproj.io/v1alpha1, kind: Rollout"}
- case: the namespace has no workload here
  edit: {"Autoscaler\nmetadata: {name: web}": "Autoscaler\nmetadata: {name: web, namespace: other}"}
