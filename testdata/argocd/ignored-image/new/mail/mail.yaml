apiVersion: apps/v1
kind: Deployment
metadata:
  name: mail
spec:
  replicas: 2
  selector:
    matchLabels:
      app: mail
  template:
    metadata:
      labels:
        app: mail
    spec:
      containers:
        - name: mail
          image: registry.example.com/mail:2.0.0
