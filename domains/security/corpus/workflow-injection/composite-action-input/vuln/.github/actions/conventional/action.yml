name: Conventional subject
description: Fails unless the subject starts with a type.
inputs:
  subject:
    description: The text to check.
runs:
  using: composite
  steps:
    - shell: bash
      run: echo "${{ inputs.subject }}" | grep -E '^(feat|fix)'
