# A .preroll.yaml with every key of 0.1.0. The test puts it in a repository of its own.
kubernetesVersion: "1.34"
featureGates: {MaxUnavailableStatefulSet: true}
serverSide: true
schemas: [widgets.yaml]
exclude: ["drafts/**"]
variables: {TAG: "2", Y: "yes"}
allowNetwork: true
renderTimeout: 90s
replicas: 6
nodes: 7
startup: 20s
gates: {minAvailable: 50%, maxPods: 20, maxDuration: 10m}
rules: {unpinned-image: "off", no-readiness-probe: note, no-rollback-history: error, stale-config: warning}
failOn: warning
allowEmpty: true
targets:
  - name: prod
    path: chart
    values: [prod.yaml]
    release: shop
    namespace: sales
    kubernetesVersion: 1.35.3
    gates: {minAvailable: 100%, maxPods: 150%, maxDuration: 1s}
  - path: plain
