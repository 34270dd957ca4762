- case: selector and label change together
  says: drops the 2 old pods at once
- case: only the label changes
  edit: {"selector: {app: web, track: b}": "selector: {app: web, track: a}"}
  says: reaches none of the 2 new pods
- case: target and port change together
  edit: {"track: b": "track: a", "8080": "9090"}
  says: targets port "9090", which only the new pods declare
- case: only the port changes
  edit: {"track: b": "track: a", "containerPort: 8080": "containerPort: 9090"}
  says: targets port "8080", which only the old pods declare
- case: the port changes under its name
  edit: {"track: b": "track: a", "targetPort: 8080": "targetPort: http", "containerPort: 8080": "name: http, containerPort: 9090"}
  old: {"targetPort: 8080": "targetPort: http", "containerPort: 8080": "name: http, containerPort: 8080"}
- case: the port is no longer declared
  edit: {"track: b": "track: a", "ports: [{containerPort: 8080}]": ""}
- case: the Service moves to another workload
  edit: {"selector: {app: web, track: b}": "selector: {app: green}"}
