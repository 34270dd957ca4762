- case: one selector is wider
  says: also selects the pods of Deployment "canary"
- case: equal selectors give one finding
  edit: {", track: canary": ""}
  says: also selects the pods of Deployment "web"
- case: an expression
  edit: &expression {"{matchLabels: {app: web}}": "{matchExpressions: [{key: app, operator: In, values: [web, shop]}]}"}
  says: Deployment "canary"
- case: an expression keeps them apart
  edit: {<<: *expression, "shop]}": "shop]}, {key: track, operator: DoesNotExist}"}
- case: another namespace
  edit: {"{name: canary}": "{name: canary, namespace: test}"}
- case: the same workload twice is another fault
  edit: {"{name: canary}": "{name: web}", ", track: canary": ""}
- case: another file of the folder
  edit: {"{matchLabels: {app: web}}": "{matchLabels: {app: web, track: stable}}", "{labels: {app: web}}": "{labels: {app: web, track: stable}}"}
  files:
    wide.yaml: &wide |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: wide}
      spec:
        selector: {matchLabels: {track: stable}}
        template:
          metadata: {labels: {track: stable}}
          spec: {containers: [{name: web, image: "web:1.4"}]}
  says: also selects the pods of Deployment "web"
- case: a folder of alternatives
  edit: {"{matchLabels: {app: web}}": "{matchLabels: {app: web, track: stable}}", "{labels: {app: web}}": "{labels: {app: web, track: stable}}"}
  files: {wide.yaml: *wide, wide-gpu.yaml: *wide}
- case: DaemonSets for different kinds of node
  edit: {Deployment: DaemonSet, "      containers:": "      nodeSelector: {pool: a}\n      containers:"}
- case: hooks do not stay
  edit: {"\nmetadata: {": "\nmetadata: {annotations: {helm.sh/hook: pre-delete}, "}
  args: [--applier=helm4]
