id: unrendered-target
severity: note
summary: An overlay or a chart was not checked, because rendering it needs the network.
why: >
  It names a remote base, or a chart dependency that is not on this disk. preroll fetches nothing unless asked to, so
  none of its objects were checked or planned. A chart that renders only with its ci/ values gets this note too.
fix: >
  Pass --allow-network, name a folder of charts with --charts, or keep a copy in the repository (kustomize localize,
  helm dependency build).
fires:
  file: app/kustomization.yaml
  args: [--allow-empty]
  manifest: |
    resources:
      - https://example.com/shop//base?ref=v1
silent:
  file: app/kustomization.yaml
  args: [--allow-empty, --exclude, app]
  manifest: |
    resources:
      - https://example.com/shop//base?ref=v1
