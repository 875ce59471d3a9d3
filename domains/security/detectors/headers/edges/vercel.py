"""Work out what Vercel adds, from vercel.json."""

import posixpath
from collections.abc import Iterator

import msgspec

from contract.target import Target
from domains.security.detectors.headers.edges.settings_files import load_settings, placed_headers, start_of
from domains.security.detectors.headers.layers import (
    HSTS,
    Edge,
    Header,
    Route,
)

_OWN_HSTS = "max-age=63072000"


class _Header(msgspec.Struct):
    key: str
    value: str


class _Rule(msgspec.Struct):
    source: str
    headers: list[_Header] = []


class _Route(msgspec.Struct):
    src: str = ""
    headers: dict[str, str] = {}


class _Vercel(msgspec.Struct):
    headers: list[_Rule] = []
    routes: list[_Route] = []


def vercel_edges(target: Target, path: str) -> Iterator[Edge]:
    settings, place = load_settings(target, path, _Vercel), start_of(target, path)
    rows = [(rule.source, header.key, header.value) for rule in settings.headers for header in rule.headers]
    rows += [(route.src, name, value) for route in settings.routes for name, value in route.headers.items()]
    headers = [*placed_headers(target, path, rows), Header(HSTS, _OWN_HSTS, place)]
    yield Edge("Vercel", place, [Route("/", place, headers, is_proxied=True)], home=posixpath.dirname(path))
