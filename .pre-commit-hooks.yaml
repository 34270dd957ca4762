# Each hook looks at whole targets, so it takes no file names, and it also runs when a commit only deletes.
# The stages have their older names, since pre-commit before 3.2, as in Debian 12, refuses the newer ones.
# For a push, or a run over a range, pre-commit names the start of the range in PRE_COMMIT_FROM_REF.
- id: preroll-lint
  name: preroll lint
  description: Checks that the cluster would accept the manifests. Builds preroll on first use.
  entry: tools/hook lint
  language: script
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit, push, manual]
- id: preroll-plan
  name: preroll plan
  description: Also shows what the commit does to running pods. Builds preroll on first use.
  entry: tools/hook plan --base HEAD
  language: script
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit, push, manual]
  verbose: true
- id: preroll-lint-system
  name: preroll lint
  description: Checks that the cluster would accept the manifests, with the preroll on PATH.
  entry: preroll lint
  language: system
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit, push, manual]
- id: preroll-plan-system
  name: preroll plan
  description: Also shows what the commit does to running pods, with the preroll on PATH.
  entry: sh -c 'exec preroll plan --base "${PRE_COMMIT_FROM_REF:-HEAD}" "$@"' sh
  language: system
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit, push, manual]
  verbose: true
