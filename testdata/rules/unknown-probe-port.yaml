- case: a slip
  says: did you mean "http"?
- case: a liveness probe
  edit: {"readinessProbe: {httpGet": "livenessProbe: {tcpSocket"}
  says: never restarted
- case: a number need not be declared
  edit: {htp: "9090"}
