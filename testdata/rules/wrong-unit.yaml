- case: thousandths
  says: 640m is 0.64 bytes, since m means a thousandth, so no container can start within it; write 640Mi or 640Gi
- case: no unit
  edit: {640m: "512"}
  says: 512 is 512 bytes
- case: a request
  edit: {limits: requests}
  says: sets no room aside
- case: storage
  edit: {memory: ephemeral-storage}
  says: evicted
- case: an emptyDir
  edit: {640m: 1Gi, "      containers:": "      volumes: [{name: a, emptyDir: {sizeLimit: 100m}}]\n      containers:"}
  says: the volume has room for next to nothing
- case: the server's spelling of 1.2Gi
  edit: {640m: 1288490188800m}
- case: a token byte
  edit: {limits: requests, 640m: "1"}
- case: cores for thousandths
  edit: {"memory: 640m": "cpu: 500"}
  says: write 500m
- case: a unit of memory for CPU
  edit: {"limits: {memory: 640m}": "requests: {cpu: 100Mi}"}
  says: write 100m
- case: a limit on CPU that is merely never reached
  edit: {"{memory: 640m}": "{cpu: 500}, requests: {cpu: 500m}"}
