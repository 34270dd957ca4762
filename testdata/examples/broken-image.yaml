# A release whose pods never become ready stalls, and stays so until someone undoes it.
brokenImages: [app:broken]
steps:
  - apply: web-v1.yaml
  - ready: all
  - setImage: web=app:broken
  - wait: 11m
  - undo
  - ready: all
