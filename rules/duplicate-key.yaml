id: duplicate-key
severity: warning
summary: A key is set twice in one map.
why: >
  kubectl keeps the last value and says nothing. A merge key (<<) written after a key overwrites it in the same way.
  Flux refuses the file, so under it this is an error.
fix: >
  Keep one of the two, and put << first in its map.
fires:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    data:
      mode: safe
      mode: fast
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    data:
      <<: {mode: safe}
      mode: fast
