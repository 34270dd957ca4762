- case: the constraint selects both revisions
  says: counts the old pods too
- case: the constraint is only a wish
  edit: {DoNotSchedule: ScheduleAnyway}
- case: no skew is too much for so few pods
  edit: {"maxSkew: 1": "maxSkew: 2"}
- case: all old pods go first
  edit: {"  selector:": "  strategy: {rollingUpdate: {maxUnavailable: 2}}\n  selector:"}
- case: a label of its own tells the revisions apart
  edit: {"labels: {app: web}": "labels: {app: web, version: new}", "maxSkew: 1": "maxSkew: 1\n          matchLabelKeys: [version]"}
- case: nothing rolls
  old: {"web:1.3": "web:1.4"}
