on: issue_comment
jobs:
  label:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/github-script@v7
        with:
          script: |
            const command = context.payload.comment.body;
            core.info(command.split(" ")[0]);
