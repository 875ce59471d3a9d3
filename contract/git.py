"""Call git so that the scanned repository's own settings run nothing."""

import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

SECONDS_TO_SUSPECT = 1
SECONDS_TO_WAIT = 120

_SETTINGS = (".gitignore", ".gitattributes", ".gitmodules")

# A repository's settings can name a file monitor, hooks, and a transport for objects that it lacks.
_HARMLESS = ("core.fsmonitor=false", f"core.hooksPath={os.devnull}", "protocol.allow=never")

# Inside a git hook these describe the hook's repository, by paths that hold only in its folder.
_LOCATORS = {"GIT_DIR", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX"}


class GitError(Exception):
    """Git ran and failed. The message is its own."""


class GitOutput(msgspec.Struct, frozen=True):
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


def run_git(program: str, folder: Path, *arguments: str, index: Path | None = None) -> GitOutput:
    environment = _environment(folder) | ({"GIT_INDEX_FILE": str(index)} if index else {})
    try:
        with subprocess.Popen(
            _command(program, *arguments),
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as git:
            try:
                data, complaints = _await(git, folder)
            finally:
                git.kill()
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitError(str(error)) from None
    messages = complaints.decode(errors="replace")
    if git.returncode:
        raise GitError(" ".join(messages.split()) or f"exit code {git.returncode}")
    return GitOutput(data, messages)


def _await(git: "subprocess.Popen[bytes]", folder: Path) -> tuple[bytes, bytes]:
    with suppress(subprocess.TimeoutExpired):
        return git.communicate(timeout=SECONDS_TO_SUSPECT)
    if pipe := next(_pipes_for_git(top_level(folder) or folder), None):
        raise GitError(f"{pipe} is a named pipe, on which git would wait without end; remove it")
    return git.communicate(timeout=SECONDS_TO_WAIT)


def _pipes_for_git(top: Path) -> Iterator[str]:
    """Those that stand in for a file which git opens, such as a .gitignore."""
    for parent, folders, names in os.walk(top):
        folders[:] = set(folders) - {"node_modules"}
        inside = Path(parent).relative_to(top)
        if inside.name == ".git":
            folders[:] = set(folders) & {"info"}
        for name in names:
            if (name in _SETTINGS or ".git" in inside.parts) and Path(parent, name).is_fifo():
                yield (inside / name).as_posix()


class Repository(msgspec.Struct, frozen=True):
    program: str
    top: Path

    @classmethod
    def holding(cls, folder: Path) -> "Repository":
        program, top = find_git(), top_level(folder)
        if program is None:
            raise GitError("git is not installed")
        if top is None:
            raise GitError(f"{folder} is not in a git repository")
        return cls(program, top)

    def run(self, *arguments: str, index: Path | None = None) -> str:
        return os.fsdecode(run_git(self.program, self.top, *arguments, index=index).data)

    def ask(self, *arguments: str) -> str | None:
        """The answer to a question that git may well answer with no."""
        try:
            return self.run(*arguments).strip()
        except GitError:
            return None

    def commit_named(self, revision: str) -> str | None:
        return self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")

    def index_in_use(self) -> Path | None:
        """`git commit --all` and `git commit PATH` hand their hooks an index of their own."""
        named = os.environ.get("GIT_INDEX_FILE")
        return Path(named).absolute() if named and top_level(Path.cwd()) == self.top else None


class ObjectReader:
    """Reads objects as they are stored, through no filter. Each process starts its own git, when it must."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._batches: dict[int, subprocess.Popen[bytes]] = {}

    def read(self, name: str, limit: int) -> tuple[int, bytes]:
        """The object's size, and its content up to `limit`."""
        batch = self._batches.get(os.getpid()) or self._start()
        assert batch.stdin
        assert batch.stdout
        with suppress(OSError, ValueError):
            os.write(batch.stdin.fileno(), f"{name}\n".encode())
            stated = batch.stdout.readline().rpartition(b" ")[2]
            if stated == b"missing\n":
                raise GitError(f"the object {name} is missing")
            size = int(stated)
            content = batch.stdout.read(min(size, limit))
            if size > limit:
                self.close()
                return size, content
            if len(content) == size and batch.stdout.read(1) == b"\n":
                return size, content
        self.close()
        raise GitError(f"the object {name} is missing or damaged")

    def close(self) -> None:
        if batch := self._batches.pop(os.getpid(), None):
            with batch:
                batch.kill()

    def _start(self) -> "subprocess.Popen[bytes]":
        batch = self._batches[os.getpid()] = subprocess.Popen(
            _command(self._repository.program, "cat-file", "--batch"),
            cwd=self._repository.top,
            env=_environment(self._repository.top),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        return batch

    def __del__(self) -> None:
        self.close()

    def __reduce__(self) -> tuple[type["ObjectReader"], tuple[Repository]]:
        return ObjectReader, (self._repository,)


def _command(program: str, *arguments: str) -> list[str]:
    return [program, *(word for setting in _HARMLESS for word in ("-c", setting)), *arguments]


def without_locators(environment: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in environment.items() if name not in _LOCATORS}


def _environment(folder: Path) -> dict[str, str]:
    return without_locators(os.environ) | {
        "GIT_WORK_TREE": str(top_level(folder)),
        "GIT_OPTIONAL_LOCKS": "0",
        "GIT_NO_LAZY_FETCH": "1",
        "GIT_NO_REPLACE_OBJECTS": "1",
        "GIT_ALLOW_PROTOCOL": "",
        "LC_ALL": "C",
    }
