- case: it lists the names
  says: use "http"
- case: a number need not be declared
  edit: {"targetPort: web": "targetPort: 9090"}
- case: a sidecar is injected
  edit: {"{labels: {app: web}}": "{labels: {app: web}, annotations: {linkerd.io/inject: enabled}}"}
- case: another selected pod has it
  add: |
    apiVersion: v1
    kind: Pod
    metadata: {name: extra, labels: {app: web}}
    spec: {containers: [{name: a, image: "a:1", ports: [{name: web, containerPort: 80}]}]}
- case: a headless Service
  edit: {"  selector: {app: web}": "  clusterIP: None\n  selector: {app: web}"}
