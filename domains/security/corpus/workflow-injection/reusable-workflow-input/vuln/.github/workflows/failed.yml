on:
  workflow_run:
    workflows: [Tests]
    types: [completed]
jobs:
  tell:
    uses: ./.github/workflows/notify.yml
    with:
      message: Finished ${{ github.event.workflow_run.display_title }}
