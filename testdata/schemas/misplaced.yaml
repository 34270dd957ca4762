apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: web
      imgae: web:1.4
      limits: {memory: 256Mi}
      env: [{name: DEBUG, value: yes}]
