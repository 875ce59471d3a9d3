on: issue_comment
jobs:
  parse:
    runs-on: ubuntu-latest
    outputs:
      suite: ${{ steps.command.outputs.suite }}
    steps:
      - id: command
        env:
          BODY: ${{ github.event.comment.body }}
        run: |
          SUITE=$(echo "$BODY" | cut -d' ' -f2)
          echo "suite=$SUITE" >> "$GITHUB_OUTPUT"
  measure:
    needs: parse
    runs-on: ubuntu-latest
    steps:
      - run: hyperfine "bench-${{ needs.parse.outputs.suite }}"
