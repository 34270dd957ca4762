# What scripts written against 0.1.0 rely on. Later releases may add to it, and must keep all of it.

# Each line exits with the status that it stands under. Lines run in testdata.
statuses:
  0:
    - --help
    - -h
    - help
    - --version
    - lint --help
    - explain
    - explain selector-mismatch
    - explain --reference
    - completion bash
    - completion zsh
    - completion fish
    - lint - <examples/web-v1.yaml
    - lint -- examples/web-v1.yaml
    - lint - --allow-empty </dev/null
    - plan examples/web-v2.yaml --from - <examples/web-v1.yaml
    - plan examples/web-v2.yaml --from examples/web-v1.yaml --live=false
    - plan --undo --from cli/plan-live-state/deployment.yaml
    - plan --undo=1 --from cli/plan-live-state/deployment.yaml
    - plan examples/web-v2.yaml --min-available 100% --rule broken-gate=off
  1:
    - lint examples/mistakes.yaml
    - lint - </dev/null
    - lint cli/configuration/team --fail-on warning
    - plan examples/web-v2.yaml --min-available 100%
    - plan examples/web-v2.yaml --max-pods 4
    - plan examples/web-v2.yaml --max-duration 1s
    - simulate cli/simulate/refused.yaml
  2:
    - ""
    - lnit
    - lint --fromat json
    - lint --format yaml
    - lint --from examples/web-v1.yaml
    - lint absent.yaml
    - lint --config absent.yaml
    - plan --from a --base main
    - plan --undo
    - plan --context prod
    - plan examples/web-v2.yaml --from - </dev/null
    - simulate
    - explain no-such-rule
    - completion tcsh

# Each command passes with each flag that is listed for it.
flags:
  - commands: [lint examples/web-v1.yaml, plan examples/web-v1.yaml, simulate examples/broken-image.yaml]
    take:
      [--nodes 5, --startup 1m30s, --kubernetes-version 1.29, --kubernetes-version=v1.35.3, --server-side,
       --server-side=false, "--feature-gates MaxUnavailableStatefulSet=true,SidecarContainers=false",
       --rule unpinned-image=off, --fail-on error, --format text, --format json, --format sarif, --format junit,
       --format github, --format gitlab, --format markdown, --output json=/dev/null, --verbose, --color auto,
       --color always, --color never, --jobs 1, --config /dev/null]
  - commands: [lint examples/web-v1.yaml, plan examples/web-v1.yaml]
    take:
      [--schema examples/web-v2.yaml, --exclude drafts, '--exclude ""', --var A=b, --allow-network,
       --render-timeout 90, --allow-empty]
  - commands: [plan examples/web-v1.yaml, simulate examples/broken-image.yaml]
    take: [--all-steps]
  - commands: [plan examples/web-v1.yaml]
    take: [--from examples/web-v2.yaml, --replicas 3, --min-available 75%, --max-pods 12, --max-duration 10m]

# These need git or kubectl, so the test gives them a repository and a stand-in.
oldSides: [--base HEAD, --live, --live --context c --namespace a --kubeconfig k, --live -n a]

hooks: [preroll-lint, preroll-plan, preroll-lint-system, preroll-plan-system]

rules: >
  apply-conflict broken-gate budget-blocks-drain changed-key conflicting-fields daemon-surge-conflict dropped-field
  duplicate-entry duplicate-env-name duplicate-key duplicate-object encrypted-values exclusive-volume forbidden-field
  ignored-text immutable-field input-limit invalid-address invalid-after-merge invalid-encoding invalid-label
  invalid-name invalid-resources invalid-scenario invalid-schedule invalid-selector invalid-strategy invalid-value
  kept-by-apply lost-by-apply malformed-value missing-config-key missing-field missing-scale-target missing-separator
  no-objects no-readiness-probe no-rollback-history no-schema not-an-object old-version-scales-up out-of-range
  overlapping-selectors quota-blocks-rollout refused-command removed-api renamed-workload replicas-reset
  replicas-under-autoscaler rollout-breaks-budget rollout-downtime rolls-nothing selector-mismatch selects-nothing
  service-loses-pods stale-config startup-exceeds-deadline syntax-error too-few-nodes too-large-to-apply
  unchecked-schema-rule undeclared-reference unknown-field unknown-kind unknown-old-side unknown-probe-port
  unknown-rule unknown-target-port unpinned-image unrendered-target unresolved-variable unsupported-value
  unusual-node-port wrong-type

# The JSON report of each run has these keys, with values of these types.
json:
  - run: plan examples/web-v2.yaml --from examples/web-v1.yaml --min-available 100%
    keys: >
      diagnostics[].column:integer diagnostics[].field:string diagnostics[].file:string diagnostics[].help:string
      diagnostics[].kind:string diagnostics[].line:integer diagnostics[].message:string diagnostics[].name:string
      diagnostics[].namespace:string diagnostics[].rule:string diagnostics[].severity:string formatVersion:integer
      kubernetesVersion:string plans[].assumptions[]:string plans[].bounds.maxPods:integer
      plans[].bounds.minAvailable:integer plans[].capacity.extraMemoryBytes:integer
      plans[].capacity.extraMilliCpu:integer plans[].capacity.peakPods:integer plans[].causes[].field:string
      plans[].causes[].from:string plans[].causes[].to:string plans[].change:string
      plans[].conditions.available:boolean plans[].conditions.progressing:string plans[].file:string
      plans[].final.available:integer plans[].final.history[]:integer plans[].final.pods:integer
      plans[].ifNewPodsFail.available:integer plans[].ifNewPodsFail.pods:integer plans[].kind:string
      plans[].line:integer plans[].name:string plans[].namespace:string plans[].outcome:string
      plans[].replicas:integer plans[].revisions[].available:integer plans[].revisions[].images:string
      plans[].revisions[].pods:integer plans[].revisions[].revision:integer plans[].start.available:integer
      plans[].start.pods:integer plans[].steps[].action:string plans[].steps[].available:integer
      plans[].steps[].from:integer plans[].steps[].pods:integer plans[].steps[].revision:integer
      plans[].steps[].to:integer plans[].strategy.maxSurge:integer plans[].strategy.maxUnavailable:integer
      plans[].strategy.type:string plans[].target:string plans[].time.deadlineSeconds:integer
      plans[].time.missesDeadline:boolean plans[].time.seconds:integer plans[].time.secondsUntilGone:integer
      plans[].time.startupSeconds:integer plans[].verdict:string summary.capacity.extraMemoryBytes:integer
      summary.capacity.extraMilliCpu:integer summary.capacity.peakPods:integer summary.errors:integer
      summary.files:integer summary.notes:integer summary.objects:integer summary.skipped:integer
      summary.warnings:integer
  - run: plan cli/plan-gates/web.yaml cli/plan-gates/autoscaler.yaml
    keys: >
      plans[].autoscaled.fewest.available:integer plans[].autoscaled.fewest.pods:integer
      plans[].autoscaled.lowestShare.available:integer plans[].autoscaled.lowestShare.pods:integer
      plans[].autoscaled.maxReplicas:integer plans[].autoscaled.minReplicas:integer plans[].hypothetical:boolean
  - run: plan cli/plan-gates/db.yaml
    keys: >
      plans[].podBlockingRevert:string plans[].steps[].ordinal:integer plans[].strategy.partition:integer
  - run: plan examples/web-v2.yaml --from <(sed '/replicas/s/4/30000/' examples/web-v1.yaml)
    keys: >
      plans[].stepsOmitted:boolean
  - run: plan --undo --from cli/plan-live-state/statefulset.yaml
    keys: >
      plans[].blockingPod:string plans[].revisions[].name:string plans[].stallReason:string plans[].undoTo:integer
  - run: simulate released/0.1.0/every-action.yaml
    keys: >
      plans[].revisions[].changeCause:string plans[].states[].available:integer
      plans[].states[].conditions.available:boolean plans[].states[].conditions.progressing:string
      plans[].states[].pods:integer plans[].states[].revisions[].available:integer
      plans[].states[].revisions[].changeCause:string plans[].states[].revisions[].images:string
      plans[].states[].revisions[].pods:integer plans[].states[].revisions[].revision:integer
      plans[].states[].step:string plans[].steps[].after:integer
  - run: simulate cli/simulate/refused.yaml
    keys: >
      plans[].states[].refused:boolean plans[].states[].remark:string
  - run: lint released
    keys: >
      skipped[].file:string skipped[].reason:string
