id: too-large-to-apply
severity: error
summary: The object is too large for client-side apply.
why: >
  kubectl keeps a copy of the whole manifest, as JSON, in an annotation, and an object's annotations may take 256 KiB
  together. Dashboards in ConfigMaps and large CRDs are the usual cases.
fix: >
  Apply it with `kubectl apply --server-side`, and pass --server-side to preroll; or split the object. If Helm or
  Flux applies it, say so with --applier.
fires:
  manifest: |
    apiVersion: example.com/v1
    kind: Site
    metadata: {name: web}
    line: &line "<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<"
    row: &row [*line, *line, *line, *line, *line, *line, *line, *line, *line, *line]
    page: &page [*row, *row, *row, *row, *row, *row, *row, *row, *row, *row]
    pages: [*page, *page, *page, *page, *page, *page, *page, *page]
silent:
  manifest: |
    apiVersion: example.com/v1
    kind: Site
    metadata: {name: web}
    line: &line "<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<"
    row: &row [*line, *line, *line, *line, *line, *line, *line, *line, *line, *line]
    page: &page [*row, *row, *row, *row, *row, *row, *row, *row, *row, *row]
    pages: [*page, *page]
