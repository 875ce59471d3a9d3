"""Read local clones, and make commits on top of them, without writing to them."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from contract.errors import ConfigurationError
from contract.git import GitError, Repository, find_git
from domains.security.benchers.valid.addresses import short_name

_AUTHOR = ("-c", "user.name=audit-bench", "-c", "user.email=audit-bench@localhost")


@dataclass(frozen=True)
class Clone:
    git: Repository
    """An empty repository that borrows the clone's objects, and none of its settings, refs or files."""
    head: str | None

    def reverse(self, fix: str) -> str:
        """A commit on top of the fix that takes it back."""
        arguments = ("commit-tree", "--no-gpg-sign", "-p", fix, "-m", "Reverse the fix", f"{fix}^^{{tree}}")
        return self.git.run(*_AUTHOR, *arguments).strip()

    def roots(self) -> set[str]:
        """The first commits, which a fork or a renamed repository shares."""
        return set(self.git.run("rev-list", "--max-parents=0", self.head).split()) if self.head else set()


class Clones:
    """The clones, bare or not, at `OWNER/NAME` under one folder."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder, self._scratch = folder, scratch
        self._opened: dict[str, Clone | None] = {}

    def find(self, repository: str) -> Clone | None:
        if repository not in self._opened:
            names = short_name(repository).split("/")
            places = [self.folder]
            for name in names:
                places = [
                    inner
                    for place in places
                    for inner in sorted(place.iterdir())
                    if inner.name.lower().removesuffix(".git") == name and inner.is_dir()
                ]
            self._opened[repository] = self._borrow(places[0].resolve()) if places else None
        return self._opened[repository]

    def need(self, repository: str) -> Clone:
        if clone := self.find(repository):
            return clone
        place = self.folder / short_name(repository)
        raise ConfigurationError(f"{place}: no clone; make one: git clone https://{repository} {place}")

    def _borrow(self, source: Path) -> Clone:
        top = self._scratch / str(len(self._opened))
        (top / ".git").mkdir(parents=True)
        git = Repository(find_git() or "git", top)
        theirs = f"--git-dir={source / '.git' if (source / '.git').exists() else source}"
        try:
            common = git.run(theirs, "rev-parse", "--path-format=absolute", "--git-common-dir").rstrip("\n")
        except GitError as error:
            raise ConfigurationError(f"{source}: {error}; clone it again") from None
        git.run("--git-dir=.git", "init", "--template=")
        (top / ".git/objects/info/alternates").write_bytes(bytes(Path(common, "objects")) + b"\n")
        if Path(common, "shallow").is_file():
            shutil.copyfile(Path(common, "shallow"), top / ".git/shallow")
        return Clone(git, git.ask(theirs, "rev-parse", "--verify", "--quiet", "HEAD"))


@contextmanager
def open_clones(folder: Path) -> Iterator[Clones]:
    if not folder.is_dir():
        raise ConfigurationError(f"{folder}: no such folder; give --clones the one that holds OWNER/NAME")
    with TemporaryDirectory(prefix="audit-valid-") as scratch:
        yield Clones(folder, Path(scratch).resolve())
