id: invalid-scenario
severity: error
summary: The file given to `preroll simulate` is not a scenario that can be played.
why: >
  A scenario is a list of known steps about one workload, and starts by applying it. None of it is played until all of
  it can be read.
fix: >
  Mend the marked step. docs/scenarios.md lists the steps and their values.
fires:
  command: simulate
  manifest: |
    steps:
      - scale: 3
silent:
  command: simulate
  manifest: |
    steps:
      - apply:
          apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web}
          spec:
            selector: {matchLabels: {app: web}}
            template:
              metadata: {labels: {app: web}}
              spec: {containers: [{name: web, image: "app:1.5"}]}
      - scale: 3
