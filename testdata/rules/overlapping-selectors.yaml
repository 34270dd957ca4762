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
