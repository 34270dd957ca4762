node: 3
steps:
  - scale: 2
  - apply: web.yaml
  - redy: all
  - scale: -1
  - setImage: app:2
  - deletePod: 2
  - {pause: null, resume: null}
