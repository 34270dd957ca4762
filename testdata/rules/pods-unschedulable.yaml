- case: the node is full
  says: "0/1 nodes are available: 1 Insufficient cpu; set maxUnavailable to 1"
  outcome: stalled
- case: the node has room for the surge pod
  edit: {'cpu: "2"': 'cpu: "3"'}
  outcome: complete
- case: the node is cordoned
  edit: {'cpu: "2"': 'cpu: "3"', "status:": "spec: {unschedulable: true}\nstatus:"}
  says: 1 node(s) were unschedulable
  outcome: stalled
- case: a manifest that only labels a node
  edit: {"status:\n  allocatable: {cpu: \"2\"}\n": ""}
  outcome: complete
