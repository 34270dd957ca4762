---
apiVersion: v1
kind: Node
metadata: {name: node-1, labels: {zone: a}}
spec: {providerID: private, taints: [{key: db, effect: NoSchedule, timeAdded: private}]}
status: {allocatable: {cpu: "2"}, addresses: [{type: InternalIP, address: private}]}
