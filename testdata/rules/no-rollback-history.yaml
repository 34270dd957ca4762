- case: a DaemonSet
  edit: {Deployment: DaemonSet}
  says: nothing to return to
- case: one revision is enough
  edit: {"Limit: 0": "Limit: 1"}
- case: Argo CD rolls back by itself
  args: [--applier=argocd]
