tag: 1.0.0
replicas: 1
env: {}
