id: pre-stop-outlasts-grace
severity: warning
summary: A preStop hook sleeps for longer than the grace period.
why: >
  The hook counts against terminationGracePeriodSeconds, which is 30 by default. When that is over the kubelet gives up
  on the hook, and the container has 2 seconds to stop. preroll adds up the sleep commands of a shell script, up to its
  first branch or loop.
fix: >
  Set terminationGracePeriodSeconds to the sleep and the time that the application needs to stop.
fires:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              lifecycle: {preStop: {exec: {command: [sh, -c, sleep 75]}}}
silent:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
              lifecycle: {preStop: {exec: {command: [sh, -c, sleep 15]}}}
