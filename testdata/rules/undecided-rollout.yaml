- case: too many pods to try, and too little room to be sure
  says: could not be decided
  outcome: complete
- case: counting shows that there is room
  edit: {'cpu: "30"': 'cpu: "60"'}
  outcome: complete
