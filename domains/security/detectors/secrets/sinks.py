"""The library calls that take a credential."""

import re
from pathlib import Path

import msgspec
import tomli

from domains.security.detectors.secrets.names import Kind


class Sink(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    kind: Kind
    position: int
    names: list[str]
    keywords: list[str] = []
    option: str | None = None


def _load() -> dict[str, list[Sink]]:
    rows = tomli.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["sink"]
    by_name: dict[str, list[Sink]] = {}
    for sink in msgspec.convert(rows, list[Sink]):
        for name in sink.names:
            by_name.setdefault(name, []).append(sink)
    return by_name


_SINKS = _load()
# A file that calls a sink spells the first word of its name somewhere, whatever aliases it uses.
_FIRST_WORDS = {re.split(r"[.(/]", name.removeprefix("objects."))[0] for name in _SINKS}
SINK_HINT = rf"\b(?:{'|'.join(sorted(_FIRST_WORDS))})\b"


def sinks_named(qualified_name: str) -> list[Sink]:
    parts = re.split(r"[./]", qualified_name)
    endings = (".".join(parts[start:]) for start in range(len(parts)))
    return next((_SINKS[ending] for ending in endings if ending in _SINKS), [])
