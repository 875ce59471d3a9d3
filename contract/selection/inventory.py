"""Select a scan's files, and account for each that is passed over."""

import os
import stat
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from contract.configuration import resolve_inside
from contract.outcome import Skip, SkipKind
from contract.scan.cache import Cache, content_digest
from contract.selection.languages import language_of
from contract.selection.listing import list_files
from contract.selection.probes import Probe, probe_files
from contract.selection.roles import role_by_path
from contract.selection.scope import Scope, is_under
from contract.target import Role, SourceFile


@dataclass(frozen=True, slots=True)
class Inventory:
    files: Mapping[str, SourceFile]
    digest: str
    """Changes whenever a file's name, role or content does."""
    skips: Sequence[Skip]
    excluded: Sequence[str]
    git_failures: Mapping[str, str]


def take_inventory(scope: Scope, exclude: Sequence[str], include: Collection[str], cache: Cache) -> Inventory:
    """`exclude` holds patterns as in .gitignore; files with a role in `include` count as source."""
    listing = list_files(scope)
    is_excluded = _matcher(exclude)
    skips = [skip for skip in listing.skips if not is_excluded(f"{skip.path}/")]
    entries, links, excluded = {}, [], []
    for path, status in sorted(listing.entries.items()):
        if is_excluded(path):
            excluded.append(path)
        elif (printable := os.fsencode(path).decode(errors="backslashreplace")) != path:
            kind = SkipKind.UNREADABLE if language_of(path) else SkipKind.LEFT_OUT
            skips.append(Skip(printable, kind, "its name is not valid UTF-8"))
        elif stat.S_ISLNK(status.st_mode):
            links.append(path)
        else:
            entries[path] = status

    files, states = {}, []
    for path, probe in probe_files(scope.root, entries, cache).items():
        role = _role(path, probe, scope, include)
        file = files[path] = SourceFile(path, probe.language, role, entries[path].st_size, probe.digest)
        states.append(f"{path}\0{role}\0{probe.digest or probe.signature}")
        if probe.problem and file.is_code and role == "source":
            skips.append(Skip(path, SkipKind.UNREADABLE, probe.problem))
    skips += _unfollowed(scope.root, links, files)
    return Inventory(files, content_digest("\0".join(states).encode()), skips, excluded, listing.git_failures)


def _matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    if not patterns:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns).match_file


def _role(path: str, probe: Probe, scope: Scope, include: Collection[str]) -> Role:
    """What the user names is source, even in a folder of tests; roles are told from there down."""
    if path in scope.paths:
        return "source"
    named = max((folder for folder in scope.paths if is_under(path, folder)), key=len, default="")
    for role in (role_by_path(path.removeprefix(named)), probe.role):
        if role != "source" and role not in include:
            return role
    return "source"


def _unfollowed(root: Path, links: Iterable[str], files: Mapping[str, SourceFile]) -> Iterator[Skip]:
    """A link within the project loses nothing, if what it leads to is scanned as the same language."""
    for link in links:
        if role_by_path(link) != "source":
            continue
        destination = resolve_inside(root, Path(link))
        if destination is None:
            yield Skip(link, SkipKind.LEFT_OUT, "a link out of the project")
        elif language := language_of(link):
            file = files.get(destination.relative_to(root).as_posix())
            if file is None:
                yield Skip(link, SkipKind.LEFT_OUT, "a link to a file that is missing or ignored")
            elif file.language != language:
                yield Skip(
                    link, SkipKind.UNREADABLE, f"a link to {file.path}, which is not named as {language}"
                )
