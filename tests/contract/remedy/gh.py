"""Stands in for `gh pr list` and `gh pr create`, with the flags and refusals of the GitHub CLI's manual."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

stage = Path(os.environ["STAGE"])
pulls = json.loads((stage / "pulls.json").read_text())

parser = argparse.ArgumentParser(allow_abbrev=False)
commands = parser.add_subparsers(required=True).add_parser("pr").add_subparsers(dest="command", required=True)
listing, creating = commands.add_parser("list"), commands.add_parser("create")
listing.add_argument("-H", "--head")
listing.add_argument("-s", "--state", choices=["open", "closed", "merged", "all"], default="open")
listing.add_argument("--json", required=True)
creating.add_argument("-d", "--draft", action="store_true")
creating.add_argument("-H", "--head", required=True)
creating.add_argument("-B", "--base", default="main")
# Without these two it would prompt.
creating.add_argument("-t", "--title", required=True)
creating.add_argument("-F", "--body-file", type=argparse.FileType(), required=True)
given = parser.parse_args()

of_branch = [pull for pull in pulls if pull["headRefName"] == given.head]
if given.command == "list":
    shown = [pull for pull in of_branch if given.state in ("all", pull["state"].lower())]
    json.dump([{field: pull[field] for field in given.json.split(",")} for pull in shown], sys.stdout)
    sys.exit()

if any(pull["state"] == "OPEN" and not pull["isCrossRepository"] for pull in of_branch):
    sys.exit(f'a pull request for branch "{given.head}" already exists')
ahead = ["git", "-C", stage.parent / "remote.git", "rev-list", f"{given.base}..{given.head}", "--"]
if not subprocess.run(ahead, capture_output=True, check=False).stdout:
    sys.exit(f"pull request create failed: No commits between {given.base} and {given.head}")
url = f"https://git.example.com/team/project/pull/{len(pulls) + 1}"
names = {"headRefName": given.head, "baseRefName": given.base, "isCrossRepository": False}
texts = {"title": given.title, "body": given.body_file.read()}
pulls.append({"url": url, "state": "OPEN", "isDraft": given.draft, **names, **texts})
(stage / "pulls.json").write_text(json.dumps(pulls))
with (stage / "log").open("a") as log:
    log.write("pull request\n")
sys.stdout.write(f"{url}\n")
