id: unknown-backend-port
severity: warning
summary: An Ingress or a route names a port that its Service does not have.
why: >
  The server accepts it, and the backend gets no traffic. This covers Ingress, the routes of the Gateway API,
  OpenShift's Route and Traefik's IngressRoute. An Ingress may also name the Service's target port, since ingress-nginx
  accepts that.
fix: >
  Use the name or the number of one of the Service's ports, and change both sides together.
fires:
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      selector: {app: web}
      ports: [{name: http-web, port: 80, targetPort: 8080}]
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: front}
    spec:
      defaultBackend: {service: {name: web, port: {name: http}}}
silent:
  manifest: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      selector: {app: web}
      ports: [{name: http-web, port: 80, targetPort: 8080}]
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: front}
    spec:
      defaultBackend: {service: {name: web, port: {name: http-web}}}
