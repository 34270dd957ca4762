id: duplicate-object
severity: warning
summary: The same object is defined twice.
why: >
  kubectl applies both in turn, so the last one wins and the first has no lasting effect. For a workload, that can start
  two rollouts on every apply. Plain files in different folders count as different environments. So do files named as
  variants of each other, such as web-cpu.yaml and web-gpu.yaml, and a folder in which several files repeat different
  objects, unless the configuration declares the folder a target.
fix: >
  Remove one, rename one, or move alternatives into folders of their own.
fires:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: debug}
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {level: info}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: debug-settings}
    data: {level: debug}
