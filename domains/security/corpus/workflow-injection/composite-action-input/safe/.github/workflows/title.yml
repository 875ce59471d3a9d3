on: pull_request_target
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/conventional
        with:
          subject: ${{ github.event.pull_request.title }}
