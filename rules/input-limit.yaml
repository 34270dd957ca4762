id: input-limit
severity: error
summary: The input is past one of preroll's limits, and was not checked.
why: >
  Size, nesting and alias expansion are limited far above what real manifests need, so that no file can stall a hook
  or a pipeline.
fix: >
  Split or simplify the file. The limits are in docs/limits.md.
fires:
  manifest: |
    a: &a [x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x]
    b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
    c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
    d: &d [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c]
    e: &e [*d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d]
silent:
  manifest: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: web}
    data:
      a: &text hello
      b: *text
