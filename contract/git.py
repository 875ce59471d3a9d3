"""Call git so that the scanned repository's own settings run nothing."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

SECONDS_TO_WAIT = 120

# A repository's settings can name a file monitor, hooks, and a transport for objects that it lacks.
_HARMLESS = ("core.fsmonitor=false", f"core.hooksPath={os.devnull}", "protocol.allow=never")

# Inside a git hook these describe the hook's repository, by paths that hold only in its folder.
_LOCATORS = {"GIT_DIR", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX"}


class GitError(Exception):
    """Git ran and failed. The message is its own."""


@dataclass(frozen=True, slots=True)
class GitOutput:
    data: bytes
    warnings: str


def top_level(folder: Path) -> Path | None:
    """The top of the work tree that holds `folder`."""
    return next((parent for parent in (folder, *folder.parents) if os.path.lexists(parent / ".git")), None)


def find_git() -> str | None:
    """Unlike `shutil.which`, never looks in the current folder, which may be the scanned one."""
    name = "git.exe" if os.name == "nt" else "git"
    programs = (Path(folder, name) for folder in os.get_exec_path())
    return next((str(path) for path in programs if path.is_absolute() and os.access(path, os.X_OK)), None)


def run_git(program: str, folder: Path, *arguments: str) -> GitOutput:
    environment = {name: value for name, value in os.environ.items() if name not in _LOCATORS}
    environment |= {
        "GIT_WORK_TREE": str(top_level(folder)),
        "GIT_OPTIONAL_LOCKS": "0",
        "GIT_NO_LAZY_FETCH": "1",
        "GIT_ALLOW_PROTOCOL": "",
        "LC_ALL": "C",
    }
    settings = [word for setting in _HARMLESS for word in ("-c", setting)]
    try:
        done = subprocess.run(
            [program, *settings, *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=SECONDS_TO_WAIT,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitError(str(error)) from None
    messages = done.stderr.decode(errors="replace")
    if done.returncode:
        raise GitError(" ".join(messages.split()) or f"exit code {done.returncode}")
    return GitOutput(done.stdout, messages)
