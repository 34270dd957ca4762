# Each hook looks at whole targets, so it takes no file names, and it also runs when a commit only deletes.
- id: preroll-lint
  name: preroll lint
  description: Checks that the cluster would accept the manifests. Builds preroll on first use.
  entry: tools/hook lint
  language: script
  pass_filenames: false
  always_run: true
- id: preroll-plan
  name: preroll plan
  description: Also shows what the commit does to running pods. Builds preroll on first use.
  entry: tools/hook plan --base HEAD
  language: script
  pass_filenames: false
  always_run: true
  verbose: true
- id: preroll-lint-system
  name: preroll lint
  description: Checks that the cluster would accept the manifests, with the preroll on PATH.
  entry: preroll lint
  language: system
  pass_filenames: false
  always_run: true
- id: preroll-plan-system
  name: preroll plan
  description: Also shows what the commit does to running pods, with the preroll on PATH.
  entry: preroll plan --base HEAD
  language: system
  pass_filenames: false
  always_run: true
  verbose: true
