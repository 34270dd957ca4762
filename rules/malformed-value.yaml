id: malformed-value
severity: error
summary: A quantity, a timestamp or base64 text cannot be decoded.
why: >
  The server gives up on the object, often without naming the field.
fix: >
  Write quantities as 500m or 10Gi, timestamps as 2024-05-01T12:00:00Z, and encode binary fields as base64.
fires:
  manifest: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: web}
    spec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 10GB}}
silent:
  manifest: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: web}
    spec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 10Gi}}
