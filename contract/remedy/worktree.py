"""Freeze, export, commit and restore parts of a work tree, leaving the rest of it and of the index alone."""

import posixpath
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from contract.errors import ConfigurationError
from contract.git import GitError, Repository

PATHS_PER_CALL = 500
SECONDS_FOR_THE_INDEX = 2
SECONDS_TO_SETTLE = 0.05
KEPT = "refs/audit-fix/kept"

_STATUS = ("status", "--porcelain", "-z", "--untracked-files=all", "--no-renames")
# For commits that no branch will hold, so that reviewing needs no identity.
_NOBODY = ("-c", "user.name=audit-gate", "-c", "user.email=audit-gate@invalid")

Signature = tuple[int, ...] | None


def signature(file: Path) -> Signature:
    """Changes with every write, even one of the same content."""
    try:
        status = file.lstat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_mode, status.st_ino


class Worktree:
    """Paths start at the project's root. One from elsewhere in the repository starts with `..`."""

    def __init__(self, root: Path) -> None:
        try:
            self.repository = Repository.holding(root)
        except GitError as error:
            raise ConfigurationError(f"{error}; this works on commits, so run git init and commit") from None
        self.root = root
        self.prefix = root.relative_to(self.repository.top).as_posix()

    @cached_property
    def private(self) -> Path:
        return Path(self._git("rev-parse", "--absolute-git-dir").strip(), "audit-platform")

    def branch(self) -> str | None:
        name = self.repository.ask("symbolic-ref", "--quiet", "HEAD")
        return name and name.removeprefix("refs/heads/")

    def head(self) -> str:
        if commit := self.repository.commit_named("HEAD"):
            return commit
        raise ConfigurationError("this repository has no commit yet; commit the project first")

    def tree_of(self, commit: str) -> str:
        return self._git("rev-parse", f"{commit}^{{tree}}").strip()

    def holds(self, commit: str) -> bool:
        return self.repository.ask("merge-base", "--is-ancestor", commit, "HEAD") is not None

    def unfinished_operation(self) -> str | None:
        marks = {"MERGE_HEAD": "merge", "CHERRY_PICK_HEAD": "cherry-pick", "REVERT_HEAD": "revert"}
        return next((name for mark, name in marks.items() if (self.private.parent / mark).exists()), None)

    def dirty(self) -> list[str]:
        """What differs from HEAD, in the index or on disk. Ignored files do not."""
        rows = self._git(*_STATUS)
        return sorted({self._from_root(row[3:]) for row in rows.split("\0")[:-1]})

    def ignored(self, scope: Sequence[str]) -> list[str]:
        rows = self._for_paths((*_STATUS, "--ignored=matching"), scope).split("\0")
        return [self._from_root(row[3:]) for row in rows if row.startswith("!!")]

    def changed(self, earlier: str, later: str) -> list[str]:
        names = self._git("diff-tree", "-r", "-z", "--name-only", earlier, later)
        return [self._from_root(name) for name in names.split("\0")[:-1]]

    def listing(self, commit: str, scope: Sequence[str]) -> str:
        """Is the same for two commits just when all in the scope is. An empty scope is everything."""
        return self._git("ls-tree", commit, "--", *map(self._from_top, scope))

    def freeze(self, parent: str, paths: Sequence[str]) -> str:
        """A commit on no branch: `parent`, with these paths as they are on disk."""
        if not paths:
            return parent
        with self._index_of(parent) as index:
            self._for_paths(("update-index", "--add", "--remove", "--replace"), paths, index)
            tree = self._git("write-tree", index=index).strip()
        return self._git(*_NOBODY, "commit-tree", tree, "-p", parent, "-m", "Uncommitted work").strip()

    def export(self, commit: str, folder: Path) -> Path:
        """Write out the commit's files, and return the project's root among them."""
        with self._index_of(commit) as index:
            self._git("checkout-index", "--all", f"--prefix={folder}/", index=index)
        (folder / self.prefix).mkdir(parents=True, exist_ok=True)
        return folder / self.prefix

    def seal(self, frozen: str, message: str) -> str:
        """The frozen commit again, as the user's own."""
        signs = self.repository.ask("config", "--type=bool", "commit.gpgSign") == "true"
        content = (f"{frozen}^{{tree}}", "-p", f"{frozen}^", "-m", message)
        return self._git("commit-tree", *(["-S"] if signs else []), *content).strip()

    def advance(self, branch: str, earlier: str, commit: str) -> None:
        """Fails, and changes nothing, if the branch has left `earlier`."""
        self._git("update-ref", "-m", "audit-gate fix run", f"refs/heads/{branch}", commit, earlier)

    def unstage(self, paths: Sequence[str]) -> None:
        self._for_paths(("reset", "--quiet", "HEAD"), paths)

    def keep(self, paths: Sequence[str], reason: str) -> str | None:
        """Copy uncommitted work to where git's reflog will hold it."""
        if not paths:
            return None
        commit = self.freeze(self.head(), paths)
        self.pin(commit, reason)
        return commit

    def pin(self, commit: str, reason: str) -> None:
        self._git(*_NOBODY, "update-ref", "--create-reflog", "-m", reason, KEPT, commit)

    def set_aside(self, paths: Sequence[str], reason: str) -> str | None:
        """Keep these paths, and then put them back as HEAD has them."""
        if not (kept := self.keep(paths, reason)):
            return None
        self.unstage(paths)
        listed = self._for_paths(("ls-files", "-z"), paths)
        tracked = set(map(self._from_root, listed.split("\0")[:-1]))
        for path in set(paths) - tracked:
            # A repository that was made inside this one is not in the copy, so it stays.
            with suppress(FileNotFoundError, IsADirectoryError, PermissionError):
                (self.root / path).unlink()
        self._for_paths(("checkout-index", "--force", "--index"), sorted(tracked.intersection(paths)))
        return kept

    @contextmanager
    def _index_of(self, commit: str) -> Iterator[Path]:
        with TemporaryDirectory(prefix="audit-index-") as folder:
            self._git("read-tree", commit, index=Path(folder, "index"))
            yield Path(folder, "index")

    def _for_paths(self, command: Sequence[str], paths: Sequence[str], index: Path | None = None) -> str:
        names = [self._from_top(path) for path in paths]
        batches = (names[start : start + PATHS_PER_CALL] for start in range(0, len(names), PATHS_PER_CALL))
        return "".join(self._git(*command, "--", *batch, index=index) for batch in batches)

    def _git(self, *arguments: str, index: Path | None = None) -> str:
        """An editor's own git may hold the index for a moment."""
        deadline = time.monotonic() + SECONDS_FOR_THE_INDEX
        while True:
            try:
                return self.repository.run("--literal-pathspecs", *arguments, index=index)
            except GitError as error:
                if "index.lock" not in str(error) or time.monotonic() > deadline:
                    raise
            time.sleep(SECONDS_TO_SETTLE)

    def _from_root(self, path: str) -> str:
        return posixpath.relpath(f"/{path}", f"/{self.prefix}")

    def _from_top(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self.prefix, path))
