"""Select a scan's files, and account for each that is passed over."""

import stat
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path

import msgspec

from contract.configuration import resolve_inside
from contract.outcome import Skip, SkipKind
from contract.scan.cache import Cache, content_digest
from contract.selection.languages import language_of
from contract.selection.listing import Listing, list_files, spelled_out
from contract.selection.probes import Probe, probe_blobs, probe_files
from contract.selection.roles import is_compiled, perl_test_folders, role_by_path
from contract.selection.scope import Scope, is_under
from contract.selection.snapshots import LOST, Snapshot
from contract.target import Role, SourceFile


class Inventory(msgspec.Struct, frozen=True):
    files: Mapping[str, SourceFile]
    probes: Mapping[str, Probe]
    digest: str
    """Changes whenever a file's name, role or content does."""
    skips: Sequence[Skip]
    excluded: Sequence[str]
    git_failures: Mapping[str, str]
    contents: Mapping[str, bytes]
    """Of some of the files, as their digests have it."""


def take_inventory(
    scope: Scope,
    exclude: Sequence[str],
    include: Collection[str],
    cache: Cache,
    snapshot: Snapshot | None = None,
    before: Inventory | None = None,
) -> Inventory:
    """List the `snapshot`, or else the working tree.

    `exclude` holds patterns as in .gitignore. Files with a role in `include` count as source, and so do
    those that were source `before` a change, which cannot hide one by calling it generated.
    """
    if snapshot is None:
        listing = list_files(scope)
        is_link = {path: stat.S_ISLNK(status.st_mode) for path, status in listing.entries.items()}
    else:
        absent = [Skip(path, SkipKind.LEFT_OUT, why) for path, why in snapshot.absent.items()]
        listing = Listing(scope.root, skips=absent)
        is_link = {path: blob.is_link for path, blob in snapshot.blobs.items()}
    is_excluded = _matcher(tuple(exclude))
    skips = [skip for skip in listing.skips if not is_excluded(spelled_out(f"{skip.path}/"))]
    paths, links, excluded = [], [], []
    for path in sorted(is_link):
        if is_excluded(shown := spelled_out(path)):
            excluded.append(path)
        elif shown != path:
            kind = SkipKind.UNREADABLE if language_of(path) else SkipKind.LEFT_OUT
            skips.append(Skip(shown, kind, "its name is not valid UTF-8"))
        elif is_link[path]:
            links.append(path)
        else:
            paths.append(path)

    contents: dict[str, bytes] = {}
    if snapshot is None:
        probes = probe_files(scope.root, {path: listing.entries[path] for path in paths}, cache, contents)
    else:
        probes = probe_blobs(scope.root, snapshot, paths, cache)
    earlier = before.files if before else {}
    files, states = {}, []
    test_folders = () if "test" in include else _unnamed(perl_test_folders(probes), scope)
    for path, probe in probes.items():
        role = _role(path, probe, scope, include)
        if (
            role == "source"
            and is_compiled(path, probes)
            and "generated" not in include
            and path not in scope.paths
        ):
            role = "generated"
        if role == "source" and path.startswith(test_folders):
            role = "test"
        if role != "source" and path in earlier:
            role = "source" if earlier[path].role == "source" else role
        file = files[path] = SourceFile(path, probe.language, role, probe.size, probe.digest)
        states.append(f"{path}\0{role}\0{probe.digest or probe.gist}")
        if probe.problem and (file.is_code or probe.problem == LOST) and role == "source":
            skips.append(Skip(path, SkipKind.UNREADABLE, probe.problem))
    skips += _unfollowed(links, files, snapshot.resolve if snapshot else partial(_resolve, scope.root))
    digest = content_digest("\0".join(states).encode())
    return Inventory(files, probes, digest, skips, excluded, listing.git_failures, contents)


@lru_cache(maxsize=1)
def _matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    """Remembers its answers, since the two sides of a change ask about the same paths."""
    if not patterns:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    return cache(GitIgnoreSpec.from_lines(patterns).match_file)


def _role(path: str, probe: Probe, scope: Scope, include: Collection[str]) -> Role:
    """What the user names is source, even in a folder of tests; roles are told from there down."""
    path_role = probe.path_role
    if not scope.is_whole:
        if path in scope.paths:
            return "source"
        if named := max((folder for folder in scope.paths if is_under(path, folder)), key=len, default=""):
            path_role = role_by_path(path.removeprefix(named))
    for role in (path_role, probe.role):
        if role != "source" and role not in include:
            return role
    return "source"


def _unnamed(folders: Iterable[str], scope: Scope) -> tuple[str, ...]:
    """The folders in which the user has named nothing."""
    return tuple(
        folder for folder in folders if not any(f"{path}/".startswith(folder) for path in scope.paths)
    )


def _resolve(root: Path, link: str) -> str | None:
    destination = resolve_inside(root, Path(link))
    return destination.relative_to(root).as_posix() if destination else None


def _unfollowed(
    links: Iterable[str], files: Mapping[str, SourceFile], resolve: Callable[[str], str | None]
) -> Iterator[Skip]:
    """A link within the project loses nothing, if what it leads to is scanned as the same language."""
    for link in links:
        if role_by_path(link) != "source":
            continue
        destination = resolve(link)
        if destination is None:
            yield Skip(link, SkipKind.LEFT_OUT, "a link out of the project")
        elif language := language_of(link):
            file = files.get(destination)
            if file is None:
                yield Skip(link, SkipKind.LEFT_OUT, "a link to a file that is missing or ignored")
            elif file.language != language:
                yield Skip(
                    link, SkipKind.UNREADABLE, f"a link to {file.path}, which is not named as {language}"
                )
