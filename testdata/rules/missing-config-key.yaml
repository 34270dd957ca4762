- case: a slip
  says: did you mean "level"?
- case: an item of a volume
  edit:
    "key: levle": "key: level"
    "      containers:": "      volumes: [{name: c, configMap: {name: settings, items: [{key: a, path: a}]}}]\n      containers:"
  says: ContainerCreating
- case: the reference is optional
  edit: {"key: levle": "key: levle, optional: true"}
- case: the ConfigMap is defined elsewhere
  edit: {"{name: settings}": "{name: other}"}
- case: the ConfigMap is filled later
  edit: {"{level: info}": "{}"}
- case: the key is binary
  edit: {"data: {level: info}": "binaryData: {levle: YQ==}"}
- case: each folder has its own copy
  edit: {"level: info": "levle: info"}
  files:
    z/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
      data: {other: a}
- case: a Job adds the key
  add: |
    apiVersion: v1
    kind: Pod
    metadata: {name: setup}
    spec: {containers: [{name: a, image: "a:1", args: [sh, -c, "kubectl patch cm/settings -p '{data: {levle: a}}'"]}]}
