- case: a claim template's label
  says: '"helm.sh/chart" has a version, and a claim template cannot change'
- case: an annotation with the application's version
  edit: {'labels: {helm.sh/chart: "shop-{{ .Chart.Version }}"}': 'annotations: {version: "{{ .Chart.AppVersion }}"}'}
  says: a claim template
- case: the selector
  edit: {"{app: web}": '{app: web, chart: "shop-{{ .Chart.Version }}"}'}
  says: the selector cannot change
- case: a version that was frozen
  edit: {"{{ .Chart.Version }}": 0.9.0}
- case: a Job
  edit: &frozen {"{{ .Chart.Version }}": 0.9.0}
  add: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate}
    spec:
      template:
        metadata: {labels: {version: "{{ .Chart.AppVersion }}"}}
        spec: {restartPolicy: Never, containers: [{name: a, image: "a:1"}]}
  says: make the Job a hook
- case: a Job that is new in each revision
  edit: *frozen
  add: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: "migrate-{{ .Release.Revision }}"}
    spec:
      template:
        metadata: {labels: {version: "{{ .Chart.AppVersion }}"}}
        spec: {restartPolicy: Never, containers: [{name: a, image: "a:1"}]}
- case: a Job that only an install makes
  edit: *frozen
  add: |
    {{ if .Release.IsInstall }}
    apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate}
    spec:
      template:
        metadata: {labels: {version: "{{ .Chart.AppVersion }}"}}
        spec: {restartPolicy: Never, containers: [{name: a, image: "a:1"}]}
    {{- end }}
