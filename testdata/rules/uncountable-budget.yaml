- case: maxUnavailable
  says: Job "migrate" has none
- case: a percentage
  edit: {"maxUnavailable: 1": "minAvailable: 50%"}
  says: allows no eviction
- case: a number of pods
  edit: {"maxUnavailable: 1": "minAvailable: 2"}
- case: the Job is soon deleted
  edit: {"{name: migrate}\nspec:": "{name: migrate}\nspec:\n  ttlSecondsAfterFinished: 60"}
