- case: a probe's delay
  says: at least 900s to become ready, and the progress deadline is 600s
- case: a stated start-up
  edit: {"900": "5"}
  old: {"web:1.4": "web:1.3"}
  args: [--startup=11m]
  says: at least 660s
- case: liveness does not delay readiness
  edit: {readinessProbe: livenessProbe}
- case: just inside the deadline
  edit: {"900": "590"}
- case: the containers wait for a sidecar's startup probe
  edit:
    "900": "400"
    "      containers:": "      initContainers: [{name: a, image: 'a:1', restartPolicy: Always, startupProbe: {exec: {command: [a]}, initialDelaySeconds: 300}}]\n      containers:"
  says: at least 700s
- case: and not for its readiness
  edit:
    "900": "400"
    "      containers:": "      initContainers: [{name: a, image: 'a:1', restartPolicy: Always, readinessProbe: {exec: {command: [a]}, initialDelaySeconds: 300}}]\n      containers:"
