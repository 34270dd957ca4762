releases:
  - name: web
    tag: 1.0.0
    big: false
  - name: cart
    tag: 1.0.0
    big: false
  - name: mail
    tag: 1.0.0
    big: false
