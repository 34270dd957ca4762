id: rolls-every-upgrade
severity: warning
summary: A chart replaces pods on every upgrade, even one that changes nothing else.
why: >
  The pod template holds a random value, the time, the release's revision, or a checksum of one of these. Each render
  then differs from the last.
fix: >
  Keep a random value with lookup, or give it in the chart's values. If the restart is meant, ignore this rule for the
  workload.
fires:
  args: [--base, HEAD]
  file: shop/templates/web.yaml
  beside: {shop/Chart.yaml: "{apiVersion: v2, name: shop, version: 1.0.0}"}
  from: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata:
          labels: {app: web}
          annotations: {build: "{{ randAlphaNum 8 }}"}
        spec: {containers: [{name: web, image: "app:1.5"}]}
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata:
          labels: {app: web}
          annotations: {build: "{{ randAlphaNum 8 }}"}
        spec: {containers: [{name: web, image: "app:1.5"}]}
silent:
  args: [--base, HEAD]
  file: shop/templates/web.yaml
  beside: {shop/Chart.yaml: "{apiVersion: v2, name: shop, version: 1.0.0}"}
  from: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata:
          labels: {app: web}
          annotations: {build: "{{ .Chart.Version }}"}
        spec: {containers: [{name: web, image: "app:1.5"}]}
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata:
          labels: {app: web}
          annotations: {build: "{{ .Chart.Version }}"}
        spec: {containers: [{name: web, image: "app:1.5"}]}
