- case: the stall is certain
  old: {"web:1.4": "web:1.3"}
  says: host port 80
  outcome: stalled
- case: no host port
  edit: {", hostPort: 80": ""}
- case: the old pod uses another protocol
  old: {"hostPort: 80": "hostPort: 80, protocol: UDP"}
  outcome: complete
