env:
  a: null
