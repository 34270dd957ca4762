---
{apiVersion: v1, kind: ConfigMap, metadata: {name: bounds, namespace: shop}, data: {most: private}}
