"""What a survey keeps from scan to scan. It knows places by anchors, and quotes only names and paths."""

from __future__ import annotations

import re

import msgspec

from contract.code.anchors import Anchor
from contract.outcome import Skip

# A webhook's path may hold the secret that guards it.
_TOKEN = re.compile(r"(?<![\w:-])(?=[\w:-]*\d{2}|[\w:-]*\d[a-zA-Z]+\d)(?![:])[\w:-]{20,}(?![\w>}])")


class Wired(msgspec.Struct, array_like=True, gc=False):
    """What the wiring registers. `seeds` has none for an endpoint that only running it again can give."""

    seeds: list[bytes | None]
    # The files that give an application its guards, with the names of the settings that they use.
    settings: dict[str, list[str]]
    clues: list[str]
    marks: list[tuple[str, str, Anchor]]
    unresolved: list[tuple[Anchor, str | None, str]]
    skips: list[Skip]


class RouteFacts(msgspec.Struct, array_like=True, gc=False):
    """As in `Route`. `trace` is the key of a `PackedTrace`."""

    path: str | None
    methods: tuple[str, ...]
    handler: str
    site: Anchor
    style: str
    application: str
    trace: str
    router: Anchor | None
    is_declared_public: bool
    subject: str
    has_reply_schema: bool


class Grown(msgspec.Struct, array_like=True, gc=False):
    """What comes of one seed: a route, or each of a view's."""

    routes: list[RouteFacts]
    skips: list[Skip]


class PackedTrace(msgspec.Struct, array_like=True, gc=False):
    anchors: list[Anchor]
    rows: msgspec.Raw


def without_tokens(path: str | None) -> str | None:
    return path and _TOKEN.sub("***", path)
