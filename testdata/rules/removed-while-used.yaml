- case: a ConfigMap
  says: deletes ConfigMap "settings" in this change, so running pods carry on, but no new one starts
- case: the reference is optional
  edit: {"{name: settings}": "{name: settings, optional: true}"}
- case: kubectl deletes nothing
  args: [--applier=kubectl]
- case: an operator makes it from now on
  add: "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {target: settings}}"
- case: the Service of an Ingress
  old: {"kind: ConfigMap": "kind: Service", "data: {level: info}": "spec: {ports: [{port: 80}]}"}
  add: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: front}
    spec: {defaultBackend: {service: {name: settings, port: {number: 80}}}}
  says: this backend gets no traffic
