tag: 1.1.0
replicas: 1
env: {}
