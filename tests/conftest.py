"""A project on disk, and the gate to run on it with the sample domain in place of the installed detectors."""

import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from contract.discovery import discover
from gate import app
from tests.scripted_model import ScriptedModel

SAMPLE_DOMAIN = Path(__file__).parent / "sample"
GATE = [sys.executable, "-P", "-c", "from gate import app; app()"]
# Root reads any file, unless it gives up these two capabilities.
OBEYING_FILE_MODES = (
    [shutil.which("setpriv"), "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
)

# A suite that is started in the background would hand down an ignored SIGINT to the commands that it stops.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


class Project:
    # With the sample detectors, a reachable finding of severity 5.
    FLAWED = """
        @route
        def calculate(formula):
            return eval(formula)
    """
    CLEAN = "print('hello')\n"

    def __init__(self, root):
        self.root = root
        installed = (name for domain in discover() for name in domain.detector_names)
        self.scan_flags = [f"--domain={SAMPLE_DOMAIN}", *(f"--skip={name}" for name in installed)]

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(content, str)
            path.write_bytes(textwrap.dedent(content).lstrip("\n").encode() if is_text else content)
        return self

    def git(self, *arguments, check=True):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        command = ["git", *identity, *arguments]
        return subprocess.run(command, cwd=self.root, check=check, capture_output=True, text=True)

    def commit(self, files=None):
        """Commit everything, in a repository whose first branch is main."""
        if not (self.root / ".git").exists():
            self.git("init", "--initial-branch=main")
        self.write(files or {}).git("add", "--all")
        self.git("commit", "--allow-empty", "--no-verify", "--message=Work")
        return self

    def run(self, command, *arguments, stdin=None):
        scans = command in ("scan", "baseline", "triage", "hook", "init")
        flags = self.scan_flags if scans else self.scan_flags[:1]
        return self.command(command, *flags, *arguments, stdin=stdin)

    def command(self, *words, stdin=None):
        """With the installed domains alone."""
        return CliRunner().invoke(app, [*map(str, words)], input=stdin, catch_exceptions=False)

    def scan(self, *arguments):
        return self.run("scan", *arguments)

    def report(self, *arguments):
        result = self.scan("--format=json", *arguments)
        assert result.exit_code != 2, result.output
        report = json.loads(result.stdout)
        assert report["verdict"]["exit_code"] == result.exit_code
        return report

    def report_obeying_file_modes(self):
        command = [*OBEYING_FILE_MODES, *GATE, "scan", "--format=json", *self.scan_flags]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)

    def findings(self, *arguments):
        return self.report(*arguments)["findings"]

    def flawed_files(self, *arguments):
        return sorted(finding["place"]["path"] for finding in self.findings(*arguments))

    def coverage(self, *arguments):
        return self.report(*arguments)["manifest"]["coverage"]

    def refusal(self, *arguments):
        """The message of a scan that must end with exit 2."""
        result = self.scan(*arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        return result.stderr


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """No test touches the user's cache, or depends on the user's settings."""
    folder = tmp_path_factory.mktemp("user") / "cache"
    monkeypatch.setenv("AUDIT_CACHE_DIR", str(folder))
    monkeypatch.setenv("AUDIT_USER_CONFIG", str(folder.parent / "config.toml"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(folder.parent / "gitconfig"))
    for name in ("AUDIT_DEBUG", "NO_COLOR", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"):
        monkeypatch.delenv(name, raising=False)
    for name in [name for name in os.environ if name.startswith("AUDIT_LLM_") or name.endswith("_API_KEY")]:
        monkeypatch.delenv(name)
    return folder


@pytest.fixture
def project(tmp_path, monkeypatch):
    root = tmp_path / "project"
    root.mkdir()
    monkeypatch.chdir(root)
    return Project(root)


@pytest.fixture
def cluster():
    """A Dask scheduler on loopback, with two worker processes."""
    from distributed import LocalCluster

    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as running:
        yield running


@pytest.fixture
def model(monkeypatch):
    """The model that `--llm` reaches. Set its `script`, and read what it has `seen`."""
    with ScriptedModel(monkeypatch) as server:
        yield server


@pytest.fixture
def shop(project, monkeypatch):
    """A committed application with one guarded flow across two files, for the installed detectors."""
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    project.scan_flags = []
    project.GUARDED = """
        from flask import Flask, request
        from tools import ping

        app = Flask(__name__)

        @app.get("/ping")
        def check():
            ping(int(request.args["host"]))
            return "ok"
    """
    project.UNGUARDED = project.GUARDED.replace('int(request.args["host"])', 'request.args["host"]')
    tools = 'import os\n\ndef ping(host):\n    os.system(f"ping {host}")\n'
    return project.commit({"app.py": project.GUARDED, "my tööls.txt": "", "tools.py": tools})
