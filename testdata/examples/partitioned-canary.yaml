# A StatefulSet tries a new image on its highest pod only. Lowering the partition releases it to the rest.
steps:
  - apply: &db
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: db}
      spec: &spec
        replicas: 3
        serviceName: db
        updateStrategy: {rollingUpdate: {partition: 2}}
        selector: {matchLabels: {app: db}}
        template:
          metadata: {labels: {app: db}}
          spec: {containers: [{name: db, image: "db:16"}]}
  - ready: all
  - setImage: db=db:17
  - ready: all
  - apply:
      <<: *db
      spec:
        <<: *spec
        updateStrategy: {rollingUpdate: {partition: 0}}
        template:
          metadata: {labels: {app: db}}
          spec: {containers: [{name: db, image: "db:17"}]}
  - ready: all
