- case: in one file
  says: already defined at new/web.yaml:3
- case: in two files of a folder
  edit: &apart {"{name: settings}\ndata: {level: debug}": "{name: other}"}
  files:
    more.yaml: &copy |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
  says: already defined at new/more.yaml:3
- case: in two folders
  edit: *apart
  files: {staging/web.yaml: *copy}
- case: in two namespaces
  edit: {"{name: settings}\ndata: {level: debug}": "{name: settings, namespace: test}"}
- case: files named as variants
  edit: *apart
  files: {web-gpu.yaml: *copy}
- case: a leftover copy
  edit: *apart
  files: {web-old.yaml: *copy}
  says: already defined at new/web-old.yaml:3
- case: a bundle of the other files
  edit: *apart
  files: {all-in-one.yaml: *copy}
- case: three files give one finding
  edit: *apart
  files: {a.yaml: *copy, b.yaml: *copy}
  says: already defined at new/a.yaml:3
- case: numbered steps
  edit: *apart
  files: {web02.yaml: *copy}
- case: a folder of examples
  edit: *apart
  files: {x.yaml: *copy, y.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}"}
- case: each file brings its Namespace
  edit: *apart
  add: &shop "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}"
  files: {cart.yaml: *shop}
