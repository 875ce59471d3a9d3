"""`audit-gate init`, and the CI jobs that it writes."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

ACTION = Path(__file__).parents[3] / ".github/actions/audit-gate"
EVERYTHING = ("config", "baseline", "pre-commit", "pre-push", "claude", "codex", "mcp", "github", "gitlab")


def contents(project):
    files = (path for path in project.root.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files}


def text(project, path):
    return (project.root / path).read_bytes().decode()


def test_old_code_starts_green_and_a_second_run_changes_nothing(project):
    project.commit({"app.py": project.FLAWED})
    first = project.run("init", *EVERYTHING)
    assert "excuses 1 finding, of which 1 would block" in first.stdout
    assert project.scan().exit_code == 0
    before = contents(project.write({"later.py": project.FLAWED}))
    assert "Nothing to change" in project.run("init", *EVERYTHING).stdout
    assert contents(project) == before


def test_suggestions_follow_the_repository_and_a_dry_run_writes_nothing(project):
    before = contents(project.commit({"app.py": project.CLEAN, "CLAUDE.md": "", ".gitlab-ci.yml": ""}))
    shown = json.loads(project.run("init", "--dry-run", "--format=json").stdout)
    assert shown["steps"] == ["config", "baseline", "pre-commit", "pre-push", "claude", "gitlab"]
    assert contents(project) == before


def test_it_asks_and_writes_nothing_without_answers(project):
    before = contents(project.commit({"app.py": project.CLEAN}))
    assert "pass --yes" in project.run("init", stdin="y\n").stderr
    assert contents(project) == before
    project.run("init", stdin="y\n" + "n\n" * 20)
    assert contents(project).keys() - before.keys() == {project.root / "audit.toml"}


def test_existing_files_keep_what_they_hold(project):
    theirs = {"matcher": "Bash", "hooks": [{"type": "command", "command": "lint é"}]}
    settings = json.dumps({"model": "x", "hooks": {"PostToolUse": [theirs]}}, indent=4)
    pipeline = "# Ours.\r\nstages: [build]\r\nbuild:\r\n  script: !reference [.a, script]\r\n"
    project.commit(
        {".claude/settings.json": f"\ufeff{settings}".encode(), ".gitlab-ci.yml": pipeline.encode()}
    )
    assert "+audit-gate:" in project.run("init", "claude", "gitlab").stdout
    merged = json.loads(text(project, ".claude/settings.json"))
    assert (merged["model"], merged["hooks"]["PostToolUse"][0]) == ("x", theirs)
    assert merged["hooks"]["Stop"][0]["hooks"][0]["command"] == "audit-gate hook"
    job = text(project, ".gitlab-ci.yml").removeprefix(pipeline)
    assert job.count("\n") == job.count("\r\n")
    assert yaml.safe_load(job)["audit-gate"]["stage"] == "build"


@pytest.mark.parametrize(
    ("path", "content", "message"),
    [
        (".claude/settings.json", "{,", "not valid JSON"),
        (".claude/settings.json", '{"hooks": []}', "not laid out"),
        (".mcp.json", "{}".encode("utf-16"), "not UTF-8"),
        (".gitlab-ci.yml", "a: [", "not valid YAML"),
        (".gitlab-ci.yml", "a: 1\n...\n", "closing"),
        (".git/hooks/pre-push", "#!/usr/bin/env python3\n", "not a shell script"),
    ],
)
def test_file_that_cannot_be_merged_is_named_and_nothing_is_written(project, path, content, message):
    project.commit({"app.py": project.CLEAN}).write({path: content})
    (project.root / path).chmod(0o755)
    before = contents(project)
    result = project.run("init", *EVERYTHING)
    assert result.exit_code == 2
    assert path in result.stderr
    assert message in result.stderr
    assert contents(project) == before


def test_nothing_is_written_outside_the_repository(project, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (project.commit().root / ".claude").symlink_to(outside)
    project.git("config", "core.hooksPath", outside)
    assert [project.run("init", step).exit_code for step in ("claude", "pre-commit")] == [2, 2]
    assert not list(outside.iterdir())


def test_shared_hook_names_no_path_of_this_machine(project):
    project.commit({".husky/pre-commit": "npm test\n"}).git("config", "core.hooksPath", ".husky/_")
    project.run("init", "pre-commit")
    assert text(project, ".husky/pre-commit").splitlines()[1::2] == [
        "audit-gate scan --staged . || exit",
        "npm test",
    ]


@pytest.mark.parametrize("service", ["github", "gitlab", "action"])
def test_job_blocks_a_pull_request_only_for_its_own_flaw(shop, tmp_path, service):
    shop.run("init", "github", "gitlab", "--source=audit-platform==0.1.0")
    if service == "gitlab":
        [script] = yaml.safe_load(text(shop, ".gitlab-ci.yml"))["audit-gate"]["script"]
        script = script.partition("\n")[2]  # All but the installation.
    elif service == "github":
        script = yaml.safe_load(text(shop, ".github/workflows/audit-gate.yml"))["jobs"]["audit-gate"]
        script = script["steps"][-1]["run"]
    else:
        script = yaml.safe_load((ACTION / "action.yml").read_text())["runs"]["steps"][-1]["run"]
    shop.commit().git("update-ref", "refs/remotes/origin/before", "HEAD")
    shop.commit({"app.py": shop.UNGUARDED}).git("update-ref", "refs/remotes/origin/after", "HEAD")

    def job(base):
        variables = {
            "GITHUB_BASE_REF": base,
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": f"origin/{base}",
            "CI_PROJECT_DIR": str(shop.root),
            "RUNNER_TEMP": str(tmp_path),
            "GITHUB_OUTPUT": str(tmp_path / "output"),
            "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
        }
        return subprocess.run(["bash", "-ec", script], env=os.environ | variables, check=False).returncode

    assert job("before") == 1
    report = shop.root / "gl-sast-report.json" if service == "gitlab" else tmp_path / "summary"
    assert "tools.py" in report.read_text()
    assert job("after") == 0


@pytest.mark.skipif(not shutil.which("actionlint"), reason=".ci/test installs actionlint")
def test_actionlint_passes_the_workflow_and_the_action(project):
    """It checks an action's inputs and outputs where it is used, and scripts only in workflows."""
    project.commit().run("init", "github")
    shutil.copytree(ACTION, project.root / ".github/actions/audit-gate")
    action = yaml.safe_load((ACTION / "action.yml").read_text())
    inputs = {name: {"type": "string"} for name in action["inputs"]}
    use = [
        {"id": "gate", "uses": "./.github/actions/audit-gate", "with": {"since": "main"}},
        {"run": "true", "env": {"REPORT": "${{ steps.gate.outputs.sarif }}"}},
    ]
    jobs = {"use": use, "inline": action["runs"]["steps"]}
    workflow = {
        "on": {"workflow_call": {"inputs": inputs}},
        "jobs": {name: {"runs-on": "ubuntu-latest", "steps": steps} for name, steps in jobs.items()},
    }
    project.write({".github/workflows/action.yml": yaml.safe_dump(workflow)})
    done = subprocess.run(["actionlint"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "")
