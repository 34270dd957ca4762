id: root-user-refused
severity: warning
summary: A container is to run as user 0 under runAsNonRoot.
why: >
  The server accepts both settings, and the kubelet then refuses to start the container. A container inherits each of
  the two from the pod unless it sets its own, so this often hits an init container that needs root. The user of an
  image is not known to preroll.
fix: >
  Give the container another user, or set runAsNonRoot to false for it alone.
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
          securityContext: {runAsNonRoot: true}
          containers:
            - name: web
              image: web:1.4
              securityContext: {runAsUser: 0}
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
          securityContext: {runAsNonRoot: true}
          containers:
            - name: web
              image: web:1.4
              securityContext: {runAsUser: 1000}
