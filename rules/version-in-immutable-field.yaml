id: version-in-immutable-field
severity: warning
summary: A chart puts its version into a field that cannot change.
why: >
  A workload's selector, a StatefulSet's claim templates and a Job's pod template are fixed once the object exists. With
  the version of the chart or of its application in one of their labels or annotations, the chart installs, and the
  upgrade to the next version fails.
fix: >
  Use labels without a version there. Where the chart runs already, write in the value that it has there, or recreate
  the workload.
fires:
  file: shop/templates/web.yaml
  beside: {shop/Chart.yaml: "{apiVersion: v2, name: shop, version: 1.0.0, appVersion: 2.3.1}"}
  manifest: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: web}
    spec:
      serviceName: web
      volumeClaimTemplates:
        - metadata: {name: data, labels: {helm.sh/chart: "shop-{{ .Chart.Version }}"}}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
silent:
  file: shop/templates/web.yaml
  beside: {shop/Chart.yaml: "{apiVersion: v2, name: shop, version: 1.0.0, appVersion: 2.3.1}"}
  manifest: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: web}
    spec:
      serviceName: web
      volumeClaimTemplates:
        - metadata: {name: data, labels: {app: web}}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
