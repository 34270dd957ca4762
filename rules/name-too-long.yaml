id: name-too-long
severity: warning
summary: A StatefulSet's name leaves no room for the hash in its pods' labels.
why: >
  The controller labels each pod with the name, a dash and a hash of up to 10 characters, and a label's value may have
  63. With a name of 53 characters the server refuses the pods of three revisions in four, and with a longer one those
  of nearly all. A chart is not reported for the length of a release name that preroll had to guess.
fix: >
  Shorten the name to 52 characters. In a chart, truncate it to that.
fires:
  manifest: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: shop-production-europe-west-order-history-database-main}
    spec:
      serviceName: web
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
silent:
  manifest: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: shop-production-europe-west-order-history}
    spec:
      serviceName: web
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:1.4
