on:
  workflow_call:
    inputs:
      message:
        type: string
jobs:
  post:
    runs-on: ubuntu-latest
    steps:
      - run: curl -d '${{ inputs.message }}' https://chat.example.com/builds
