kubernetesVersion: 1.30
failOn: warning
rules:
  changed-key: off
