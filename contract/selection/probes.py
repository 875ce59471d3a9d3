"""Learn what each file holds, reading only those that have changed since the last scan."""

import os
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec

from contract.decoding import UTF16_MARKS, decode
from contract.errors import UnreadableFileError
from contract.git import GitError
from contract.scan.cache import Cache, content_digest
from contract.selection.languages import language_of
from contract.selection.roles import role_by_content, role_by_path
from contract.selection.snapshots import LOST, Snapshot
from contract.target import MAX_FILE_BYTES, TOO_LARGE, Role, read_regular_file

HEAD_BYTES = 65536
MAX_KEPT_BYTES = 32_000_000
# Blobs of other revisions are remembered, up to this many for each that is in use.
BLOBS_KEPT_PER_FILE = 3

# File times are coarse: a file this young could change again without changing its signature.
SETTLING_NANOSECONDS = 2 * 10**9


class Probe(msgspec.Struct, array_like=True, frozen=True, gc=False):
    signature: str
    """Changes whenever the content does: what the file system says of the file, or git's hash of it."""
    size: int
    path_role: Role
    language: str | None = None
    role: Role = "source"
    digest: str | None = None
    gist: str = ""
    """Equal for a file and its copy in git, whose line ends may differ. Of a binary file, only the start."""
    mentions_audit: bool = False
    problem: str | None = None


_PROBES = msgspec.msgpack.Decoder(dict[str, Probe])


def probe_files(
    root: Path, entries: Mapping[str, os.stat_result], cache: Cache, contents: dict[str, bytes]
) -> dict[str, Probe]:
    """The code that had to be read is left in `contents`, since a scan reads each such file many times."""
    room = MAX_KEPT_BYTES
    key = f"probes:{root}"
    known = _recall(cache, key)
    settled_before = time.time_ns() - SETTLING_NANOSECONDS
    probes, lasting = {}, {}
    for path, status in entries.items():
        signature = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
        probe = known.get(path)
        if probe is None or probe.signature != signature:
            probe, content = _probe_file(root, path, signature, status.st_size)
            if probe.language and probe.digest and len(content) <= room:
                contents[path] = content
                room -= len(content)
        probes[path] = probe
        if probe.problem is None and max(status.st_mtime_ns, status.st_ctime_ns) < settled_before:
            lasting[path] = probe
    # What is remembered of a file that has changed does no harm, since its signature no longer matches.
    if any([known.get(path) is not probe for path, probe in lasting.items()]):
        cache.put_many({key: msgspec.msgpack.encode(lasting)})
    return probes


def probe_blobs(root: Path, snapshot: Snapshot, paths: Iterable[str], cache: Cache) -> dict[str, Probe]:
    key = f"blobs:{root}"
    known = _recall(cache, key)
    remembered = len(known)
    probes = {}
    for path in paths:
        name = snapshot.blobs[path].name
        probe = known.get(name + path)
        if probe is None:
            try:
                probe = known[name + path] = _probe(path, name, *snapshot.peek(path))
            except GitError:
                probe = Probe(name, 0, role_by_path(path), language_of(path), gist=name, problem=LOST)
        probes[path] = probe
    if len(known) > remembered:
        if len(known) > BLOBS_KEPT_PER_FILE * len(probes):
            known = {probe.signature + path: probe for path, probe in probes.items() if probe.problem != LOST}
        cache.put_many({key: msgspec.msgpack.encode(known)})
    return probes


def _recall(cache: Cache, key: str) -> dict[str, Probe]:
    stored = cache.get_many([key])
    return _PROBES.decode(stored[key]) if stored else {}


def _probe_file(root: Path, path: str, signature: str, size: int) -> tuple[Probe, bytes]:
    language = language_of(path)
    try:
        content = read_regular_file(f"{root}/{path}", HEAD_BYTES)
        language = language_of(path, content)
        if len(content) == HEAD_BYTES and size <= MAX_FILE_BYTES and not _is_binary(content, language):
            content = read_regular_file(root / path)
    except UnreadableFileError as error:
        return Probe(signature, size, role_by_path(path), language, gist=signature, problem=str(error)), b""
    return _probe(path, signature, size, content), content


def _probe(path: str, signature: str, size: int, content: bytes) -> Probe:
    head, path_role = content[:HEAD_BYTES], role_by_path(path)
    language = language_of(path, head)
    if _is_binary(head, language):
        return Probe(signature, size, path_role, gist=f"{size} {content_digest(head)}")
    if size > MAX_FILE_BYTES:
        gist = signature if language else f"{size} {content_digest(head)}"
        return Probe(signature, size, path_role, language, gist=gist, problem=TOO_LARGE)
    digest = content_digest(content)
    return Probe(
        signature,
        size,
        path_role,
        language,
        role_by_content(content, language, path),
        digest,
        gist=content_digest(content.replace(b"\r\n", b"\n")) if b"\r" in content else digest,
        mentions_audit=b"audit:" in (decode(content).encode() if head.startswith(UTF16_MARKS) else content),
    )


def _is_binary(head: bytes, language: str | None) -> bool:
    return language is None and b"\0" in head and not head.startswith(UTF16_MARKS)
