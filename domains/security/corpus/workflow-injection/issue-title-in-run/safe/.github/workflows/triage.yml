on:
  issues:
    types: [opened]
jobs:
  announce:
    runs-on: ubuntu-latest
    steps:
      - run: |
          echo "A new issue"
          echo "$TITLE" >> "$GITHUB_STEP_SUMMARY"
        env:
          TITLE: ${{ github.event.issue.title }}
