- case: an environment variable
  says: key "level" of ConfigMap "settings" changes
- case: a Secret
  edit: &secret {ConfigMap: Secret, configMap: secret, "\ndata:": "\nstringData:"}
  old: *secret
  says: key "level" of Secret "settings" changes
- case: a mounted file
  edit: &mounted
    "key: level": "key: other, optional: true"
    "      containers:": "      volumes: [{name: c, configMap: {name: settings}}]\n      containers:"
  old: *mounted
  says: the file is updated
- case: another key changes
  edit: {"level: debug": "level: info, colour: red"}
- case: the pods roll anyway
  edit: {"web:1.4": "web:1.5"}
- case: Reloader restarts them
  edit: {"{name: web}": "{name: web, annotations: {reloader.stakater.com/auto: 'true'}}"}
- case: the same secret value, encoded
  edit: {<<: *secret, "level: debug": "level: info"}
  old: {ConfigMap: Secret, configMap: secret, "level: info": "level: aW5mbw=="}
