on: pull_request_target
env:
  BRANCH: ${{ github.head_ref }}
jobs:
  preview:
    runs-on: ubuntu-latest
    steps:
      - run: curl --data-urlencode "branch=${{ env.BRANCH }}" https://previews.example.com/new
