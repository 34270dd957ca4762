- case: a script
  says: sleeps for 75s, and the pod's grace period is 30s
- case: no shell, and minutes
  edit: {"sh, -c, sleep 75": "/bin/sleep, 2m"}
  says: 120s
- case: sleeps add up
  edit: {"sh, -c, sleep 75": "/bin/bash, -ec, 'sleep 20; drain --all && sleep 15.5'"}
  says: 35.5s
- case: a longer grace period
  edit: {"      containers:": "      terminationGracePeriodSeconds: 90\n      containers:"}
- case: a sleep that may not run
  edit: {"sleep 75": "'if busy; then drain; sleep 75; fi'"}
- case: one in the background
  edit: {"sleep 75": "'sleep 75 &'"}
- case: one in a text
  edit: {"sleep 75": "'echo \"a; sleep 75; b\"'"}
- case: one in a comment
  edit: {"sleep 75": "'drain # then; sleep 75'"}
