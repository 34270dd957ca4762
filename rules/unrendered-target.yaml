id: unrendered-target
severity: note
summary: A target was not checked, because something that it needs is not here.
why: >
  It names a remote base, a chart or a repository that is not on this disk, or it needs a plugin or a service outside.
  preroll fetches nothing unless asked to and runs no plugin, so those objects were neither checked nor planned. A chart
  that renders only with its ci/ values gets this note too.
fix: >
  Name a folder of charts with --charts or a repository with --source, pass --allow-network, or keep a copy in the
  repository (kustomize localize, helm dependency build).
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
