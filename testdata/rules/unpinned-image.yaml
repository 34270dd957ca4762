- case: no tag
  edit: {":latest": ""}
  says: '"example.com/web"'
- case: a registry's port is no tag
  edit: {"/web:latest": ":5000/web"}
  says: '"example.com:5000/web"'
- case: a digest
  edit: {":latest": ":latest@sha256:0123"}
- case: a tag that only starts like it
  edit: {":latest": ":latest-1.4"}
- case: a placeholder
  edit: {"example.com/web:latest": "IMAGE"}
- case: an image that is never pulled
  edit: {":latest": ":latest\n          imagePullPolicy: Never"}
- case: the workload's own name, for a build to replace
  edit: {"example.com/web:latest": "web"}
- case: an official image of the same name
  edit: {"example.com/web:latest": "nginx", "{name: web}": "{name: nginx}"}
  says: '"nginx"'
- case: a repository for each release
  edit: {":latest": "-2.3"}
- case: a shell for a script
  edit: {"example.com/web:latest": "busybox\n          command: [sleep, '60']"}
- case: the workload's own name, which a build replaces
  edit: {"example.com/web:latest": "web:latest"}
- case: pause does nothing in any version
  edit: {"example.com/web:latest": example/pause}
