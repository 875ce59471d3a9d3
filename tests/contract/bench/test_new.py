"""Scaffolds, and the page that walks a team through a domain of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import bench

# A block to run, or one to save under the path in the line before it.
STEP = re.compile(r"(?:`(?P<path>[^`\n]+)`:\n\n)?```(?P<kind>\w+)\n(?P<text>.*?)```", re.DOTALL)


def test_page_leads_to_a_working_detector(tmp_path, pytestconfig):
    page = (pytestconfig.rootpath / "docs/own-domain.md").read_text()
    configuration = tmp_path / "user/config.toml"
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "AUDIT_USER_CONFIG": str(configuration),
    }
    exit_codes = []
    for step in STEP.finditer(page):
        if step["path"]:
            path = configuration if step["path"].startswith("~") else tmp_path / step["path"]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(step["text"].replace("/srv/audit", str(tmp_path)))
            continue
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", step["text"], re.MULTILINE):
            done = subprocess.run(
                command.split(), cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
            )
            exit_codes.append(done.returncode)
            for line in shown.splitlines():
                assert line in done.stdout, done.stdout + done.stderr
    # The scaffold fails, the finished detector is admitted, and it blocks the flawed project.
    assert exit_codes == [0, 0, 1, 0, 0, 1, 0, 1]


def test_new_cell_fails_until_it_is_written(lab):
    lab.detector()
    lab.cell()
    created = lab.invoke(bench.app, "new", "cell", lab.folder, "evaluation/fresh", "--guarded")
    assert "evaluation/fresh/noop.py" in created.stdout
    failures = lab.result("conform", exit_code=1)["failures"]
    assert [failure["case"] for failure in failures] == ["vuln", "flipped", "noop"]


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ("domain my-rules", "cannot be imported"),
        ("domain security", "is taken"),
        ("domain exclude", "is taken"),
        ("domain LAB", "exists already"),
        ("detector LAB lines --class=naming", "is taken"),
        ("detector nowhere words --class=naming", "neither a domain nor its folder"),
        ("detector LAB words --class=naming --set=cwe=89", "--set cwe=VALUE"),
        ("detector LAB words --class=../up", "is no name"),
        ("cell LAB evaluations/one", 'did you mean "evaluation"?'),
        ("cell LAB evaluation/../../up", "is no name"),
        ("cell LAB evaluation", "a cell is CLASS/ID"),
    ],
)
def test_refusal_writes_nothing(lab, arguments, problem):
    lab.detector()
    before = set(lab.root.rglob("*"))
    result = lab.invoke(bench.app, "new", *arguments.replace("LAB", lab.name).split())
    assert result.exit_code == 2
    assert problem in result.stderr
    assert all("__pycache__" in path.parts for path in set(lab.root.rglob("*")) - before)


def test_configured_domain_that_is_gone_is_named(lab, monkeypatch):
    lab.write(lab.root / "user.toml", 'domains = ["gone"]')
    monkeypatch.setenv("AUDIT_USER_CONFIG", "user.toml")
    assert "user.toml:1: domains[1]" in lab.refusal("conform")
