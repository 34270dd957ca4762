- case: the old pod that goes first may free no room for a new one
  says: the next old pod to go is on node-1, it stalls
  outcome: complete
- case: that node has room for all
  edit: {'cpu: "2"': 'cpu: "3"'}
  outcome: complete
