steps:
  - apply: web.yaml
  - undo
  - setImage: api=app:2
  - setImage: web=app:2
  - undo: 9
  - pause
  - undo
  - pause
  - deletePod: {ordinal: 0}
