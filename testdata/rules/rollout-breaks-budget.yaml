- case: the default strategy
  says: leaves 6 of 8 pods available, below the 7
- case: a percentage rounds up
  edit: {"minAvailable: 7": "minAvailable: 76%"}
  old: {"web:1.4": "web:1.3"}
  says: below the 7
- case: exactly the budget
  edit: {"minAvailable: 7": "minAvailable: 75%"}
- case: maxUnavailable rounds up too
  edit: {"minAvailable: 7": "maxUnavailable: 13%"}
- case: the budget is for other pods
  edit: {"7\n  selector: {matchLabels: {app: web": "7\n  selector: {matchLabels: {app: db"}
