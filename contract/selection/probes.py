"""Learn what each file holds, reading only those that have changed since the last scan."""

import os
import time
from collections.abc import Mapping
from pathlib import Path

import msgspec

from contract.decoding import UTF16_MARKS
from contract.errors import UnreadableFileError
from contract.scan.cache import Cache, content_digest
from contract.selection.languages import language_of
from contract.selection.roles import role_by_content
from contract.target import Role, read_regular_file

HEAD_BYTES = 65536

# File times are coarse: a file this young could change again without changing its signature.
SETTLING_NANOSECONDS = 2 * 10**9


class Probe(msgspec.Struct, array_like=True, frozen=True):
    signature: str
    language: str | None = None
    role: Role = "source"
    digest: str | None = None
    problem: str | None = None


def probe_files(root: Path, entries: Mapping[str, os.stat_result], cache: Cache) -> dict[str, Probe]:
    key = f"probes:{root}"
    stored = cache.get_many([key])
    known = msgspec.msgpack.decode(stored[key], type=dict[str, Probe]) if stored else {}
    settled_before = time.time_ns() - SETTLING_NANOSECONDS
    probes, lasting = {}, {}
    for path, status in entries.items():
        signature = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
        probe = known.get(path)
        if probe is None or probe.signature != signature:
            probe = _probe(root, path, signature)
        probes[path] = probe
        if probe.problem is None and max(status.st_mtime_ns, status.st_ctime_ns) < settled_before:
            lasting[path] = probe
    if lasting != known:
        cache.put_many({key: msgspec.msgpack.encode(lasting)})
    return probes


def _probe(root: Path, path: str, signature: str) -> Probe:
    language = language_of(path)
    try:
        content = read_regular_file(root / path, HEAD_BYTES)
        language = language_of(path, content)
        if language is None and b"\0" in content and not content.startswith(UTF16_MARKS):
            return Probe(signature)
        if len(content) == HEAD_BYTES:
            content = read_regular_file(root / path)
    except UnreadableFileError as error:
        return Probe(signature, language, problem=str(error))
    return Probe(signature, language, role_by_content(content, language), content_digest(content))
