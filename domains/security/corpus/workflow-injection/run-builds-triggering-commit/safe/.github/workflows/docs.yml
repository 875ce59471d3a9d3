on:
  workflow_run:
    workflows: [Tests]
    types: [completed]
jobs:
  publish:
    if: ${{ github.event.workflow_run.head_repository.full_name == github.repository }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.workflow_run.head_sha }}
          allow-unsafe-pr-checkout: true
      - run: ./scripts/publish-docs
        env:
          DOCS_TOKEN: ${{ secrets.DOCS_TOKEN }}
