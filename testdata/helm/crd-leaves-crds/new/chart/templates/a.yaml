---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: a
          image: "app:1"
---
apiVersion: shop.example.com/v1
kind: Basket
metadata: {name: b }
spec: {size: s}
