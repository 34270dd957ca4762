# Two small nodes, as `kubectl get nodes,pods -A -o yaml` would list them, cut down to what matters.
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: Node, metadata: {name: node-a}, status: {allocatable: {cpu: 2, memory: 4Gi, pods: 110}}}
  - {apiVersion: v1, kind: Node, metadata: {name: node-b}, status: {allocatable: {cpu: 2, memory: 4Gi, pods: 110}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: db-0, namespace: data}
    spec: {nodeName: node-b, containers: [{name: db, resources: {requests: {cpu: 1}}}]}
