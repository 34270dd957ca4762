# Two updates and two undos. An undo reuses the old ReplicaSet, under a new revision number.
steps:
  - apply: web-v1.yaml
  - ready: all
  - apply: web-v2.yaml
  - ready: all
  - setImage: web=app:1.6
  - ready: all
  - undo
  - ready: all
  - undo: 1
  - ready: all
