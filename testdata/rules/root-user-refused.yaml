- case: the pod forbids what the container asks for
  says: container "web" is to run as user 0
- case: the other way round
  edit: {"{runAsUser: 0}": "{runAsNonRoot: yes}", "{runAsNonRoot: true}": "{runAsUser: 0}"}
  says: CreateContainerConfigError
- case: the container lifts the ban
  edit: {"runAsUser: 0": "runAsUser: 0, runAsNonRoot: false"}
- case: the container has a user of its own
  edit: {"{runAsUser: 0}": "{runAsUser: 7}", "runAsNonRoot: true": "runAsNonRoot: true, runAsUser: 0"}
- case: an Argo Rollout
  edit: {apps/v1: argoproj.io/v1alpha1, Deployment: Rollout}
  says: user 0
