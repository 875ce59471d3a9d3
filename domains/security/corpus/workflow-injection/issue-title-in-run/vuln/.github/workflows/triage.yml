on:
  issues:
    types: [opened]
jobs:
  announce:
    runs-on: ubuntu-latest
    steps:
      - run: |
          echo "A new issue"
          echo "${{ github.event.issue.title }}" >> "$GITHUB_STEP_SUMMARY"
