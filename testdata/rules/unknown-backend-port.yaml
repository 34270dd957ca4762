- case: a name
  says: use "http-web"
- case: a number
  edit: {"{name: http}": "{number: 81}"}
  says: has no port "81"
- case: the target port
  edit: {"{name: http}": "{number: 8080}"}
- case: an action of the AWS controller
  edit: {"{name: http}": "{name: use-annotation}"}
- case: the Service is elsewhere
  edit: {"service: {name: web": "service: {name: cart"}
- case: the Service is in a folder of its own
  edit: {"service: {name: web": "service: {name: cart"}
  files: {cart/service.yaml: "{apiVersion: v1, kind: Service, metadata: {name: cart}, spec: {ports: [{port: 80}]}}"}
- case: a route of the Gateway API cannot name the target port
  edit: &mended {"{name: http}": "{number: 80}"}
  add: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    metadata: {name: front}
    spec: {rules: [{backendRefs: [{name: web, port: 8080}, {name: web, port: 80}, {name: web, namespace: b, port: 1}]}]}
  says: has no port "8080"
- case: an OpenShift route names nothing else by number
  edit: *mended
  add: |
    apiVersion: route.openshift.io/v1
    kind: Route
    metadata: {name: front}
    spec: {to: {kind: Service, name: web}, port: {targetPort: 80}}
  says: use "8080"
- case: Traefik
  edit: *mended
  add: |
    apiVersion: traefik.io/v1alpha1
    kind: IngressRoute
    metadata: {name: front}
    spec: {routes: [{services: [{name: web, port: http}, {name: web, kind: TraefikService, port: 1}]}]}
  says: has no port "http"
- case: each folder has its own copy of both
  files:
    z/web.yaml: |
      apiVersion: v1
      kind: Service
      metadata: {name: web}
      spec: {ports: [{name: http, port: 80}]}
      ---
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: front}
      spec: {defaultBackend: {service: {name: web, port: {name: http}}}}
  says: use "http-web"
