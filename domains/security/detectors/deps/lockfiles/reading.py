"""Read all of a project's lockfiles, or recall them, and account for those that are not read."""

import importlib
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import msgspec

from contract.errors import UnreadableFileError
from contract.outcome import Skip, SkipKind
from contract.selection.scope import is_under
from contract.target import Target
from domains.security.detectors.deps.ecosystems import Ecosystem
from domains.security.detectors.deps.lockfiles.formats import Format, Manifest, dependency_files
from domains.security.detectors.deps.lockfiles.graph import Lockfile
from domains.security.detectors.deps.lockfiles.source import LockfileError, Source


@dataclass
class Dependencies:
    lockfiles: dict[str, Lockfile] = field(default_factory=dict)
    ecosystems: dict[str, Ecosystem] = field(default_factory=dict)
    """Of each lockfile, read or not."""
    skips: list[Skip] = field(default_factory=list)


class _Reading(msgspec.Struct):
    lockfile: Lockfile
    consulted: dict[str, str | None]


def read_dependencies(target: Target) -> Dependencies:
    found = Dependencies()
    formats: dict[str, Format] = {}
    manifests: dict[str, Manifest] = {}
    for path, kind in target.shared(dependency_files).items():
        if (role := target.files[path].role) != "source":
            if isinstance(kind, Format):
                reason = f"it lies among {role} code; --include {role} brings it in"
                found.skips.append(Skip(path, SkipKind.NOT_CHECKED, reason))
        elif isinstance(kind, Format):
            formats[path] = kind
        else:
            manifests[path] = kind
    # A new manifest may be a new member of a workspace.
    layout = "\0".join(manifests)
    queue = list(formats)
    for path in queue:
        found.ecosystems[path] = formats[path].ecosystem
        try:
            lockfile = found.lockfiles[path] = _read(target, path, formats[path], layout)
        except LockfileError as error:
            found.skips.append(Skip(path, SkipKind.UNREADABLE, str(error), error.remedy))
        except UnreadableFileError as error:
            found.skips.append(Skip(path, SkipKind.UNREADABLE, str(error)))
        else:
            included = {other: formats[path] for other in lockfile.includes if other not in formats}
            formats |= included
            queue += included
    _ship_included(found.lockfiles)
    found.skips = [skip for skip in found.skips if skip.kind.is_gap or skip.path not in formats]
    found.skips += _unlocked(target, manifests, found.ecosystems)
    return found


def _read(target: Target, path: str, form: Format, layout: str) -> Lockfile:
    key = f"lockfile {path} {target.digest(path)} {layout}"
    if stored := target.cache.get_many([key]):
        reading = msgspec.msgpack.decode(stored[key], type=_Reading)
        files = {other: target.files.get(other) for other in reading.consulted}
        if reading.consulted == {other: file and file.digest for other, file in files.items()}:
            return reading.lockfile
    source = Source(target, path)
    lockfile: Lockfile = importlib.import_module(f"{__package__}.{form.reader}").read(source)
    target.cache.put_many({key: msgspec.msgpack.encode(_Reading(lockfile, source.consulted))})
    return lockfile


def _ship_included(lockfiles: Mapping[str, Lockfile]) -> None:
    """Whatever its name suggests, a file ships if one that ships includes it."""
    shipping = [lockfile for lockfile in lockfiles.values() if not lockfile.is_for_development]
    for lockfile in shipping:
        for included in filter(None, map(lockfiles.get, lockfile.includes)):
            if included.is_for_development:
                included.is_for_development = False
                shipping.append(included)
                for package in included.packages:
                    package.dev = False


def _unlocked(
    target: Target, manifests: Mapping[str, Manifest], lockfiles: Mapping[str, Ecosystem]
) -> Iterator[Skip]:
    homes = {(posixpath.dirname(path), ecosystem) for path, ecosystem in lockfiles.items()}
    for path, manifest in manifests.items():
        folders = (folder for folder, ecosystem in homes if ecosystem == manifest.ecosystem)
        own_requirements = posixpath.join(posixpath.dirname(path), "requirements")
        if any(is_under(path, folder) or folder == own_requirements for folder in folders):
            continue
        try:
            if re.search(manifest.declares, target.text(path)):
                yield Skip(path, SkipKind.NOT_CHECKED, manifest.problem)
        except UnreadableFileError as error:
            yield Skip(path, SkipKind.NOT_CHECKED, str(error))
