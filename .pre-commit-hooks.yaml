- id: audit-gate
  name: audit-gate
  description: Block a commit that introduces a flaw.
  entry: audit-gate scan --staged
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
- id: audit-gate-push
  name: audit-gate
  description: Block a push that introduces a flaw.
  entry: audit-gate hook pre-push
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-push]
  minimum_pre_commit_version: 3.2.0
