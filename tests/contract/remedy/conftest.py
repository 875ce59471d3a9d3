"""A committed project with a plan, and shell scripts that stand in for workers, reviewers and `gh`."""

import json
import os
import subprocess
import sys
import sysconfig
import textwrap
import time
from pathlib import Path

import pytest
import tomlkit
from typer.testing import CliRunner

from gate import app

PRELUDE = """
tell() { echo "$*" >> "$STAGE/log"; }
await() {
    n=0; until grep -qx "$*" "$STAGE/log"; do n=$((n + 1)); [ $n -lt 3000 ] || exit 9; sleep 0.02; done
}
"""
WORKER = """
cp "$AUDIT_BRIEF" "$STAGE/$AUDIT_TASK.brief"; cat > "$STAGE/$AUDIT_TASK.prompt"
tell "$AUDIT_ROLE $AUDIT_TASK"
if [ -e "$STAGE/$AUDIT_TASK.sh" ]; then . "$STAGE/$AUDIT_TASK.sh"; else echo done > "$AUDIT_TASK.txt"; fi
"""
REVIEWER = """
cp "$AUDIT_BRIEF" "$STAGE/$AUDIT_ROLE.brief"; cp change.diff "$STAGE/$AUDIT_ROLE.diff"
tell "$AUDIT_ROLE"
if [ -e "$STAGE/$AUDIT_ROLE.sh" ]; then . "$STAGE/$AUDIT_ROLE.sh"; fi
echo 'Here is my review: {not yet}'; cat "$STAGE/$AUDIT_ROLE.json"
"""
AXES = ("correctness", "security", "architecture", "tests", "scope")


class Team:
    """By default, task `a` is to write a.txt, and its worker does."""

    def __init__(self, project, stage):
        self.project, self.stage, self.root = project, stage, project.root
        self.plan_file = project.root / ".audit/plans/fix.toml"
        self.settings = {
            "fix": {"worker": self.shell(WORKER)},
            "review": {"reviewer": self.shell(REVIEWER)},
        }
        (stage / "log").touch()
        self.configure()
        self.answer("primary")
        self.answer("challenger")
        self.answer("focused")

    def shell(self, script):
        """A command in which `tell WORDS` writes to the log, and `await WORDS` waits for them."""
        return PRELUDE + textwrap.dedent(script)

    def configure(self, table="fix", **settings):
        self.settings[table] |= settings
        Path(os.environ["AUDIT_USER_CONFIG"]).write_text(tomlkit.dumps(self.settings))

    def task(self, name, **keys):
        usual = {"outcome": f"Write {name}", "writes": [f"{name}.txt"], "red_green": f"test -e {name}.txt"}
        return {"id": name} | usual | keys

    def plan(self, *tasks, **keys):
        tables = [self.task(task) if isinstance(task, str) else task for task in tasks]
        self.plan_file.parent.mkdir(parents=True, exist_ok=True)
        self.plan_file.write_text(tomlkit.dumps({"version": 1, **keys, "tasks": tables}))

    def draft(self, *arguments):
        """The tasks of a plan made from a scan, by the first file that each writes."""
        result = self.fix("plan", "--format=json", *arguments)
        assert result.exit_code == 0, result.output
        return {task["writes"][0]: task for task in json.loads(result.stdout)["tasks"]}

    def script(self, name, text):
        (self.stage / f"{name}.sh").write_text(textwrap.dedent(text))

    def answer(self, role, *findings, **keys):
        covered = dict.fromkeys((*AXES, "repair", "largest edits", "scan findings", "deployment"), "read it")
        answer = {"covered": covered, "findings": findings} | keys
        (self.stage / f"{role}.json").write_text(json.dumps(answer))

    def fix(self, command, *arguments):
        flags = [] if command == "status" else self.project.scan_flags
        return CliRunner().invoke(app, ["fix", command, *flags, *arguments], catch_exceptions=False)

    def run(self, *arguments, ends=0):
        result = self.fix("run", "--yes", "--format=json", *arguments)
        assert result.exit_code == ends, result.output
        return _by_id(result.stdout)

    def refusal(self, *arguments):
        result = self.fix("run", "--yes", *arguments)
        assert result.exit_code == 2, result.output
        return result.stderr

    def status(self):
        return _by_id(self.fix("status", "--format=json").stdout)

    def review(self, *arguments, ends=0):
        words = ["review", "--format=json", *self.project.scan_flags, *arguments]
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert result.exit_code == ends, result.output
        return result.stderr if ends == 2 else json.loads(result.stdout)

    def spawn(self, *words, **keys):
        program = Path(sysconfig.get_path("scripts"), "audit-gate")
        return subprocess.Popen([program, *words], cwd=self.root, **keys)

    def wait_for(self, line):
        deadline = time.monotonic() + 60
        while line not in self.log:
            assert time.monotonic() < deadline, self.log
            time.sleep(0.02)

    def tell(self, line):
        with (self.stage / "log").open("a") as log:
            log.write(f"{line}\n")

    @property
    def log(self):
        return (self.stage / "log").read_text().splitlines()

    def brief(self, name):
        return json.loads((self.stage / f"{name}.brief").read_text())

    def git(self, *arguments):
        return self.project.git(*arguments).stdout.strip()

    def commits(self):
        """The files of each commit since main, oldest first."""
        names = self.git("rev-list", "--reverse", "main..HEAD").split()
        return [self.git("show", "--format=", "--name-only", name) for name in names]

    def is_alive(self, name):
        """Of the process that wrote its id to the stage. One that only waits to be reaped is not."""
        words = ["ps", "-o", "stat=", "-p", (self.stage / name).read_text().strip()]
        state = subprocess.run(words, capture_output=True, text=True, check=False).stdout.strip()
        return bool(state) and not state.startswith("Z")


def _by_id(text):
    status = json.loads(text)
    return status | {row["id"]: row for row in (*status["tasks"], *status["checkpoints"])}


@pytest.fixture
def team(project, tmp_path, monkeypatch):
    stage = tmp_path / "stage"
    stage.mkdir()
    monkeypatch.setenv("STAGE", str(stage))
    Path(os.environ["GIT_CONFIG_GLOBAL"]).write_text("[user]\nname = Test\nemail = test@example.com\n")
    project.commit({"main.py": project.CLEAN, "README.md": "Hello\n"}).git("switch", "--create", "work")
    return Team(project, stage)


@pytest.fixture
def host(team, tmp_path, monkeypatch):
    """A bare remote that has main, and a `gh` for it. Calling this lists its pull requests."""
    remote, program = tmp_path / "remote.git", team.stage / "gh"
    team.git("init", "--bare", "--initial-branch=main", str(remote))
    team.git("remote", "add", "origin", str(remote))
    team.git("push", "origin", "main")
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "{Path(__file__).parent}/gh.py" "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(team.stage), prepend=os.pathsep)
    (team.stage / "pulls.json").write_text("[]")
    return lambda: json.loads((team.stage / "pulls.json").read_text())
