kubernetesVersion: "1.34"
exclude: ["drafts/**"]
targets:
  - {name: prod, path: ../web-v2.yaml, gates: {minAvailable: 75%}}
rules: {no-readiness-probe: error, unpinned-image: "off"}
