"""List a project's files as git sees them: tracked, or untracked and not ignored."""

import os
import re
import stat
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from contract.configuration import is_ignore_pattern
from contract.decoding import decode
from contract.errors import UnreadableFileError
from contract.git import GitError, find_git, run_git, top_level
from contract.outcome import Skip, SkipKind
from contract.selection.scope import Scope, is_under
from contract.target import read_regular_file

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

# Installed packages are ignored even where no .gitignore says so, unless git tracks them.
ALWAYS_IGNORED = (".git", ".hg", ".svn", "__pycache__", "node_modules", "site-packages")

_UNREADABLE_FOLDER = re.compile(r"could not open directory '(.*?)/?': (.*)")

# The ignore files in force, innermost first, each with the path prefix of its folder.
_Ignores = tuple[tuple[str, "GitIgnoreSpec"], ...]


@dataclass
class Listing:
    root: Path
    entries: dict[str, os.stat_result] = field(default_factory=dict)
    """Everything but folders, with links not followed."""
    skips: list[Skip] = field(default_factory=list)
    git_failures: dict[str, str] = field(default_factory=dict)


def list_files(scope: Scope) -> Listing:
    listing = Listing(scope.root)
    git = find_git()
    if git and top_level(scope.root):
        _ask_git(listing, git, "")
    else:
        _walk(listing, "")
    for named in scope.paths:
        # Whoever names an ignored path wants it scanned.
        if not any(is_under(path, named) for path in listing.entries) and _add(listing, named):
            _walk(listing, named)
    return listing


def _ask_git(listing: Listing, git: str, folder: str) -> None:
    excludes = [f"--exclude={name}" for name in ALWAYS_IGNORED]
    arguments = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", *excludes]
    try:
        output = run_git(git, listing.root / folder, *arguments)
    except GitError as error:
        listing.git_failures[folder or "."] = str(error)
        _walk(listing, folder)
        return
    prefix = _prefix(folder)
    for path, reason in _UNREADABLE_FOLDER.findall(output.warnings):
        listing.skips.append(Skip(prefix + path, SkipKind.UNREADABLE, reason))
    real_folders = {"": True}
    for name in dict.fromkeys(os.fsdecode(output.data).split("\0")[:-1]):
        path = (prefix + name).removesuffix("/")
        if not _is_real_folder(listing.root, path.rpartition("/")[0], real_folders):
            continue
        if _add(listing, path):
            _list_inner_repository(listing, git, path)


def _list_inner_repository(listing: Listing, git: str, folder: str) -> None:
    if os.path.lexists(listing.root / folder / ".git"):
        _ask_git(listing, git, folder)
    else:
        listing.skips.append(Skip(folder, SkipKind.LEFT_OUT, "a submodule that is not checked out"))


def _is_real_folder(root: Path, folder: str, known: dict[str, bool]) -> bool:
    """Git's index can name a path that leads through a link, or upwards, out of the tree."""
    if folder not in known:
        parent, _, name = folder.rpartition("/")
        is_plain = name not in ("", ".", "..") and not os.path.islink(f"{root}/{folder}")  # noqa: PTH114
        known[folder] = is_plain and _is_real_folder(root, parent, known)
    return known[folder]


def _walk(listing: Listing, start: str) -> None:
    pending = [(start, _read_ignores(listing.root, start, ".git/info/exclude"))]
    while pending:
        folder, outer = pending.pop()
        try:
            entries = list(os.scandir(listing.root / folder))
        except OSError as error:
            listing.skips.append(Skip(folder or ".", SkipKind.UNREADABLE, str(error.strerror)))
            continue
        ignores = _read_ignores(listing.root, folder, ".gitignore") + outer
        for entry in entries:
            path = _prefix(folder) + entry.name
            as_matched = f"{path}/" if entry.is_dir(follow_symlinks=False) else path
            if entry.name in ALWAYS_IGNORED or _is_ignored(as_matched, ignores):
                continue
            if _add(listing, path):
                pending.append((path, ignores))


def _read_ignores(root: Path, folder: str, name: str) -> _Ignores:
    try:
        lines = decode(read_regular_file(root / folder / name)).split("\n")
    except UnreadableFileError:
        return ()
    from pathspec import GitIgnoreSpec

    # Git passes over a malformed pattern too.
    return ((_prefix(folder), GitIgnoreSpec.from_lines(filter(is_ignore_pattern, lines))),)


def spelled_out(path: str) -> str:
    """With escapes for the bytes that are not UTF-8, which neither a pattern nor a report can take."""
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")


def _is_ignored(path: str, ignores: _Ignores) -> bool:
    verdicts = (
        patterns.check_file(spelled_out(path.removeprefix(prefix))).include for prefix, patterns in ignores
    )
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _add(listing: Listing, path: str) -> bool:
    """Add the entry at `path`, or return true if it is a folder, whose content is still to be listed."""
    try:
        status = os.lstat(f"{listing.root}/{path}")
    except (FileNotFoundError, NotADirectoryError):
        return False  # Tracked, but deleted.
    except OSError as error:
        listing.skips.append(Skip(path, SkipKind.UNREADABLE, str(error.strerror)))
        return False
    if stat.S_ISDIR(status.st_mode):
        return True
    listing.entries[path] = status
    return False


def _prefix(folder: str) -> str:
    return f"{folder}/" if folder else ""
