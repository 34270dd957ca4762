- case: both rise together
  says: grows from 3 to 6 pods
- case: replicas fall
  edit: {"replicas: 6": "replicas: 2"}
- case: there were no pods
  old: {"replicas: 3": "replicas: 0"}
- case: a StatefulSet's new ordinals get the new template
  edit: {Deployment: StatefulSet}
  old: {Deployment: StatefulSet}
