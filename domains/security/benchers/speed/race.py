"""Give the gate and each peer the same jobs, one after another, on a copy of a project."""

import json
import os
import random
import shutil
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

from contract.errors import ConfigurationError, ExitCode
from contract.git import Repository, find_git, without_locators
from contract.scan.context import prepare
from contract.scan.options import Options
from contract.scan.run import Report
from contract.scan.workers import default_jobs
from contract.selection.scope import Scope, existing
from contract.target import SourceFile, no_progress
from domains.security.benchers.speed.edits import add_line, is_editable
from domains.security.benchers.speed.peers import Peer, find_peers
from domains.security.benchers.speed.results import Race, Timing
from domains.security.benchers.speed.stopwatch import Reading, time_command
from domains.security.detectors.deps.advisories.database import stored_folder


def run_race(
    project: Path, scratch: Path, semgrep_rules: Path | None, skip: Sequence[str], edits: int
) -> Race:
    """Peers keep no cache, so the scan of an unchanged tree is set against their cold one."""
    root = existing(project)
    if not root.is_dir():
        raise ConfigurationError(f"{project}: not a folder; name a project")
    files = list(prepare(Scope(root), Options(skip=skip), no_progress).target.files.values())
    languages = {file.language for file in files if file.language and file.role == "source"}
    if not languages:
        raise ConfigurationError(f"{project}: no source to scan; name a project")
    peers, absent = find_peers(languages, semgrep_rules, scratch)
    track = _Track(scratch, skip, absent)
    track.lay_out(root, files)
    cold, report = track.scan()
    unchanged, _ = track.scan()
    theirs = [Timing.of("cold", peer.name, [run]) for peer in peers if (run := track.peer(peer, "."))]
    timings = [
        Timing.of("cold", "scan", [cold], theirs),
        *theirs,
        Timing.of("unchanged", "scan", [unchanged], theirs),
        *_after_edits(track, [peer for peer in peers if peer.name not in absent], files, edits),
    ]
    return Race(
        project=project.absolute().name,
        files=len(files),
        cores=default_jobs(),
        verdict=f"{report.verdict.status}: {report.verdict.summary}",
        timings=tuple(timings),
        absent=absent,
    )


def _after_edits(
    track: "_Track", peers: Sequence[Peer], files: Sequence[SourceFile], edits: int
) -> Iterator[Timing]:
    """The gate answers for the whole project, and a peer for the edited file alone."""
    shuffled = random.Random(0).sample(files, len(files))
    edited = list(islice((file for file in shuffled if is_editable(track.copy, file)), edits))
    if not edited:
        return
    runs: dict[str, list[Reading]] = defaultdict(list)
    track.hook("SessionStart")
    with ExitStack() as cleanup:
        tools: dict[str, Callable[[], Reading]] = {
            "scan --since": lambda: track.scan("--since=HEAD")[0],
            "hook": lambda: track.hook("PostToolUse"),
        }
        if call := track.serve(cleanup):
            tools["mcp"] = call
        for file in edited:
            for tool, answer in tools.items():
                add_line(track.copy, file, f"before {tool}")
                runs[tool].append(answer())
            for peer in peers:
                if run := track.peer(peer, f"./{file.path}"):
                    runs[peer.name].append(run)
    theirs = [Timing.of("edit", peer.name, runs[peer.name]) for peer in peers if runs[peer.name]]
    yield from (Timing.of("edit", tool, runs[tool], theirs) for tool in tools)
    yield from theirs


class _Track:
    """A committed copy of the project, and a cache that starts empty."""

    def __init__(self, scratch: Path, skip: Sequence[str], absent: dict[str, str]) -> None:
        self.copy, self._cache, self._report = scratch / "project", scratch / "cache", scratch / "report"
        self._flags = [f"--skip={name}" for name in skip]
        self._absent = absent
        # Semgrep would take its rules, and a login, from the environment.
        self._environment = {
            name: value
            for name, value in without_locators(os.environ).items()
            if not name.startswith("SEMGREP_") and name != "PYTHONDONTWRITEBYTECODE"
        } | {"AUDIT_CACHE_DIR": str(self._cache)}

    def lay_out(self, root: Path, files: Sequence[SourceFile]) -> None:
        for file in files:
            (self.copy / file.path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(root / file.path, self.copy / file.path, follow_symlinks=False)
        (self.copy / ".git").mkdir()
        git = Repository(find_git() or "git", self.copy)
        git.run("--git-dir=.git", "init", "--template=")
        git.run("add", "--all", "--force")
        author = ("-c", "user.name=audit-bench", "-c", "user.email=audit-bench@localhost")
        git.run(*author, "-c", "gc.auto=0", "commit", "--no-gpg-sign", "--message=Start")
        self._cache.mkdir(mode=0o700)
        if (advisories := stored_folder()).is_dir():
            (self._cache / advisories.name).symlink_to(advisories.absolute())

    def serve(self, cleanup: ExitStack) -> Callable[[], Reading] | None:
        """A server that has answered once."""
        if find_spec("mcp") is None:
            self._absent["mcp"] = "install the extra audit-platform[mcp]"
            return None
        from domains.security.benchers.speed.serving import serving

        call = cleanup.enter_context(serving(self._command("mcp"), self.copy, self._environment))
        call()
        return call

    def scan(self, *arguments: str) -> tuple[Reading, Report]:
        self._report.unlink(missing_ok=True)
        run = self._gate("scan", "--format=json", f"--output={self._report}", *arguments)
        if not self._report.exists():
            raise RuntimeError(f"the gate wrote no report: {_last_words(run)}")
        return run, Report.model_validate_json(self._report.read_bytes())

    def hook(self, event: str) -> Reading:
        stdin = json.dumps({"hook_event_name": event, "session_id": "speed", "tool_name": "Edit"})
        run = self._gate("hook", stdin=stdin)
        if run.exit_code != ExitCode.PASSED:
            raise RuntimeError(f"the hook failed: {_last_words(run)}")
        return run

    def peer(self, peer: Peer, target: str) -> Reading | None:
        """A peer that fails is not timed: failing is quick. To all of them, exit 1 means findings."""
        self._report.unlink(missing_ok=True)
        run = time_command(peer.command(target, self._report), self.copy, self._environment)
        if run.exit_code in (0, 1) and self._report.exists():
            return run
        self._absent[peer.name] = f"it failed on {target}: {_last_words(run)}"
        return None

    def _gate(self, *arguments: str, stdin: str = "") -> Reading:
        return time_command(self._command(*arguments), self.copy, self._environment, stdin)

    def _command(self, *arguments: str) -> list[str]:
        # -P keeps the project's own modules off the path.
        return [sys.executable, "-P", "-c", "from gate import app; app()", *arguments, *self._flags]


def _last_words(run: Reading) -> str:
    return run.output.strip().rpartition("\n")[2] or f"exit code {run.exit_code}"
