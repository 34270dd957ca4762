- case: as many as the replicas
  says: all 2 pods must stay available
- case: a percentage that rounds up to all
  edit: {"minAvailable: 2": "minAvailable: 51%"}
  says: all 2 pods
- case: none may go, whatever the pods
  edit: {"minAvailable: 2\n  selector: {matchLabels: {app: web": "maxUnavailable: 0\n  selector: {matchLabels: {app: db"}
  says: every selected pod
- case: half
  edit: {"minAvailable: 2": "minAvailable: 50%"}
- case: a small percentage still allows one
  edit: {"minAvailable: 2": "maxUnavailable: 1%"}
- case: a DaemonSet's size is not known
  edit: {Deployment: DaemonSet, "  replicas: 2\n": "", "minAvailable: 2": "minAvailable: 3"}
