name: Conventional subject
description: Fails unless the subject starts with a type.
inputs:
  subject:
    description: The text to check.
runs:
  using: composite
  steps:
    - shell: bash
      run: echo "$SUBJECT" | grep -E '^(feat|fix)'
      env:
        SUBJECT: ${{ inputs.subject }}
