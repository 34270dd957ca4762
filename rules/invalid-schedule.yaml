id: invalid-schedule
severity: error
summary: A CronJob's schedule or time zone cannot be read.
why: >
  Kubernetes takes five fields, with no seconds or year, numbers weekdays from 0 to 6, and knows none of L, W and the
  hash sign.
fix: >
  Write minute, hour, day of month, month and day of week, or a macro such as @daily. Put the zone in spec.timeZone.
fires:
  manifest: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: report}
    spec:
      schedule: "0 3 * * 7"
      jobTemplate:
        spec:
          template:
            spec:
              restartPolicy: Never
              containers: [{name: report, image: "report:2"}]
silent:
  manifest: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: report}
    spec:
      schedule: "0 3 * * 0"
      jobTemplate:
        spec:
          template:
            spec:
              restartPolicy: Never
              containers: [{name: report, image: "report:2"}]
