- case: a served Deployment
  says: all 2 working pods
- case: a liveness probe is not enough
  edit: {"image: web:1.4": "image: web:1.4\n          livenessProbe: {tcpSocket: {port: 80}}"}
  says: Service "web"
- case: the Service is in another folder
  edit: &unserved {"selector: {app: web}": "type: ClusterIP"}
  files:
    services/front.yaml: |
      apiVersion: v1
      kind: Service
      metadata: {name: front}
      spec: {selector: {app: web}, ports: [{port: 80}]}
  says: Service "front"
- case: no Service
  edit: *unserved
- case: a startup probe holds the pod back
  edit: {"image: web:1.4": "image: web:1.4\n          startupProbe: {tcpSocket: {port: 80}}"}
- case: the Service lists unready pods anyway
  edit: {"  ports:": "  publishNotReadyAddresses: true\n  ports:"}
- case: the workload is rejected
  edit: {"replicas: 2": "replicas: 2\n  minReadySeconds: -1"}
  invalid: true
- case: the Service only offers metrics
  edit: {"{port: 80,": "{name: metrics, port: 80,"}
- case: Istio fills the container in
  edit: {"web:1.4": auto}
