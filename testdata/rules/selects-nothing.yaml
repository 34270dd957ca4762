- case: a wrong value
  says: those pods have "web" for the label "app"
- case: a label that the pods lack
  edit: {"app: website": "app: web, role: leader"}
  says: no value for the label "role"
- case: the pods may label themselves
  edit: {"app: website": "app: web, role: leader", "      containers:": "      serviceAccountName: web\n      containers:"}
- case: a budget
  edit:
    "v1\nkind: Service": "policy/v1\nkind: PodDisruptionBudget"
    "{app: website}": "{matchLabels: {app: website}}"
    "ports: [{port: 80, targetPort: 8080}]": "maxUnavailable: 1"
  says: the budget protects nothing
- case: a label that a controller adds
  edit: {"app: website": "statefulset.kubernetes.io/pod-name: web-0"}
- case: the namespace has no workload here
  edit: {"Service\nmetadata: {name: web}": "Service\nmetadata: {name: web, namespace: kube-system}"}
- case: an operator may make the pods
  edit: {"Service\nmetadata: {name: web}": "Service\nmetadata: {name: db}"}
  add: |
    apiVersion: example.com/v1
    kind: Database
    metadata: {name: db}
- case: a custom resource has the pods
  add: |
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: website}
    spec: {template: {metadata: {labels: {app: website}}, spec: {containers: [{name: a, image: "a:1"}]}}}
- case: a file does not parse
  files: {other.yaml: "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: [\n"}
  invalid: true
- case: a workload of another name with similar labels
  edit: {"Service\nmetadata: {name: web}": "Service\nmetadata: {name: front}"}
  says: if it means Deployment "web"
- case: one that is a hook
  edit:
    "Service\nmetadata: {name: web}": "Service\nmetadata: {name: front}"
    "Deployment\nmetadata: {name: web}": "Deployment\nmetadata: {name: web, annotations: {helm.sh/hook: pre-upgrade}}"
- case: one with nothing in common
  edit: {"Service\nmetadata: {name: web}": "Service\nmetadata: {name: gpu}", "app: website": "k8s-app: dcgm"}
- case: one of another chart
  edit:
    "Service\nmetadata: {name: web}": "Service\nmetadata: {name: blog, labels: {chart: blog-1.0.0}}"
    "Deployment\nmetadata: {name: web}": "Deployment\nmetadata: {name: web, labels: {chart: db-2.0.0}}"
- case: the pods may change their role
  edit:
    "app: website": "app: web, role: leader"
    "{labels: {app: web}}": "{labels: {app: web, role: candidate}}"
    "      containers:": "      serviceAccountName: web\n      containers:"
- case: one that has a Service already
  edit: {"Service\nmetadata: {name: web}": "Service\nmetadata: {name: front}"}
  add: "{apiVersion: v1, kind: Service, metadata: {name: back}, spec: {selector: {app: web}, ports: [{port: 80}]}}"
