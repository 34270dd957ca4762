- case: a prefix on one side
  says: there is no ServiceAccount "shop-runner" here, while no pod uses "runner"
- case: a slip
  edit: {shop-runner: runer}
  says: use one name
- case: names that are not alike
  edit: {shop-runner: reader}
- case: another pod uses the account
  add: |
    apiVersion: v1
    kind: Pod
    metadata: {name: extra}
    spec: {serviceAccountName: runner, containers: [{name: a, image: "a:1"}]}
- case: an operator uses it
  add: "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {account: runner}}"
- case: a monitor of the same name does not
  add: "{apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: runner}}"
  says: use one name
