- case: 55 characters
  says: the name has 55 characters
- case: "53"
  edit: {-main: -ma}
  says: shorten the name to 52
- case: "52"
  edit: {-main: -m}
- case: a Deployment's pods have the hash alone
  edit: {StatefulSet: Deployment, "serviceName: web": "replicas: 2"}
