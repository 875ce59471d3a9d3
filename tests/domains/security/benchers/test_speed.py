"""`audit-bench speed`, with small programs standing in for the peers."""

import json
import os
import shutil
import sys

import pytest
from typer.testing import CliRunner

from bench import app
from domains.security.benchers.speed.stopwatch import time_command

WRITES_A_REPORT = "import sys; open(sys.argv[sys.argv.index('--output') + 1], 'w').write('{}')"


@pytest.fixture
def install(tmp_path, monkeypatch):
    folder = tmp_path / "bin"
    folder.mkdir()
    (folder / "git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(folder))

    def install(name, code):
        (folder / name).write_text(f"#!{sys.executable}\n{code}\n")
        (folder / name).chmod(0o755)

    return install


def test_the_gate_is_set_against_the_peers_that_work(shop, install):
    install("foxguard", WRITES_A_REPORT)
    install("bandit", "raise SystemExit('no formatter')")

    result = CliRunner().invoke(app, ["speed", str(shop.root), "--edits=1", "--format=json"])

    [race] = json.loads(result.stdout)
    timings = {(timing["job"], timing["tool"]): timing for timing in race["timings"]}
    assert list(timings) == [
        ("cold", "scan"),
        ("cold", "foxguard"),
        ("unchanged", "scan"),
        ("edit", "scan --since"),
        ("edit", "hook"),
        ("edit", "mcp"),
        ("edit", "foxguard"),
    ]
    ours, theirs = timings["cold", "scan"], timings["cold", "foxguard"]
    assert ours["shares"] == {"foxguard": pytest.approx(ours["wall_seconds"] / theirs["wall_seconds"], 0.01)}
    assert race["absent"] == {"semgrep": "not on PATH", "bandit": "it failed on .: no formatter"}
    assert shop.git("status", "--porcelain").stdout == ""


def test_a_folder_without_rules_is_refused(shop, install, tmp_path):
    install("semgrep", WRITES_A_REPORT)
    result = CliRunner().invoke(app, ["speed", str(shop.root), f"--semgrep-rules={tmp_path}"])
    assert result.exit_code == 2
    assert "no security rules for python" in result.stderr


def test_the_memory_of_a_grandchild_counts(tmp_path):
    hog = "import time; held = b'x' * 100_000_000; time.sleep(1)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {hog!r}])"
    assert time_command([sys.executable, "-c", parent], tmp_path, os.environ).peak_bytes > 100_000_000
