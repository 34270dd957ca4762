- case: one selects every pod
  says: also selects the pods of Deployment "web"
- case: the same selector twice
  edit: {"selector: {}": "selector: {matchLabels: {app: web}}"}
  says: draining its node hangs
- case: other pods
  edit: {"selector: {}": "selector: {matchLabels: {app: cart}}"}
- case: another namespace
  edit: {"name: all": "name: all, namespace: cart"}
