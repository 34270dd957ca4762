apiVersion: v2
name: umbrella
version: 1.0.0
dependencies:
  - name: web
    version: 1.0.0
    repository: file://../chart
