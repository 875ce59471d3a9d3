name: audit-gate
description: Tell whether a pull request or a branch is safe to ship, and what was not looked at.

inputs:
  path:
    description: The project, from the top of the repository.
    default: .
  since:
    description: Report only what has changed since this revision. By default, a pull request's base branch.
    default: ""
  allow-new-suppressions:
    description: Whether the suppressions that the change itself adds count. Set it once they are reviewed.
    default: "false"
  arguments:
    description: Further arguments of audit-gate scan, separated by spaces.
    default: ""

outputs:
  exit-code:
    description: 0 passed, 1 blocked, 2 misconfigured, 3 incomplete.
    value: ${{ steps.scan.outputs.exit-code }}
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.scan.outputs.sarif }}

runs:
  using: composite
  steps:
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/audit-cache
        key: audit-gate-${{ github.run_id }}
        restore-keys: audit-gate-
    - name: Install
      shell: bash
      # Away from the checkout, whose files could pass for Python's own modules.
      working-directory: ${{ runner.temp }}
      run: pipx install "$GITHUB_ACTION_PATH/../../.."
    - name: Scan
      id: scan
      shell: bash
      working-directory: ${{ inputs.path }}
      env:
        AUDIT_CACHE_DIR: ${{ runner.temp }}/audit-cache
        SINCE: ${{ inputs.since }}
        ALLOW: ${{ inputs.allow-new-suppressions }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        read -ra arguments <<<"${ARGUMENTS//$'\n'/ }"
        since="${SINCE:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}}"
        if [ -n "$since" ]; then
          arguments+=(--since "$since")
          if [ "$ALLOW" = true ]; then arguments+=(--allow-new-suppressions); fi
        fi
        # If the scan needs advisories and has none, it says so itself.
        audit-gate advisories update --if-needed || true
        status=0
        audit-gate scan --format github --also "markdown=$GITHUB_STEP_SUMMARY" \
          --also "sarif=$RUNNER_TEMP/audit.sarif" "${arguments[@]}" || status=$?
        printf 'exit-code=%s\nsarif=%s\n' "$status" "$RUNNER_TEMP/audit.sarif" >>"$GITHUB_OUTPUT"
        exit "$status"
