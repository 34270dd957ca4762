name: preroll
description: Checks Kubernetes manifests, and shows what a pull request does to running pods.
inputs:
  paths:
    description: Files and folders, one a line. By default the targets in .preroll.yaml, or else the whole repository.
    default: ""
  base:
    description: The revision to plan against; empty only lints. Its history must have been fetched.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || '' }}
  args:
    description: More arguments for preroll, one a line.
    default: ""
  comment:
    description: Whether to keep the report in one comment of the pull request. It takes `pull-requests` write permission.
    default: "false"
  token:
    description: The token to comment with.
    default: ${{ github.token }}
outputs:
  markdown:
    description: The path of the report for a pull-request comment.
    value: ${{ steps.check.outputs.markdown }}
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.check.outputs.sarif }}
runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action" key'
    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/preroll/bin
        key: ${{ steps.source.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action" build'
    # Saved now, since a job that fails on a finding would not save it at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/preroll/bin
        key: ${{ steps.source.outputs.key }}
    - id: check
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action" check'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
    - if: ${{ !cancelled() && inputs.comment == 'true' && github.event.pull_request.number }}
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action" comment'
      env:
        GH_TOKEN: ${{ inputs.token }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ARGS: ${{ inputs.args }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        REPORT: ${{ steps.check.outputs.markdown }}
