"""Work out what Netlify adds, from netlify.toml."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from contract.target import Target
from domains.security.detectors.headers.edges.headers_file import published_headers
from domains.security.detectors.headers.edges.settings_files import (
    joined,
    load_settings,
    placed_headers,
    start_of,
)
from domains.security.detectors.headers.layers import (
    Edge,
    Route,
)

_NEXT_CONFIGS = tuple(f"next.config.{suffix}" for suffix in ("js", "mjs", "cjs", "ts"))


class _Rule(msgspec.Struct):
    pattern: str = msgspec.field(name="for")
    values: dict[str, Any] = {}


class _Build(msgspec.Struct):
    base: str = ""
    publish: str = ""


class _Netlify(msgspec.Struct):
    build: _Build = msgspec.field(default_factory=_Build)
    headers: list[_Rule] = []


def netlify_edges(target: Target, path: str) -> Iterator[Edge]:
    settings, place = load_settings(target, path, _Netlify), start_of(target, path)
    home = joined(posixpath.dirname(path), settings.build.base)
    rows = (
        (rule.pattern, name, str(value)) for rule in settings.headers for name, value in rule.values.items()
    )
    headers = [
        *placed_headers(target, path, rows),
        *published_headers(target, home, joined(home, settings.build.publish)),
    ]
    configs = (config for name in _NEXT_CONFIGS if (config := joined(home, name)) in target.files)
    if any(not re.search(r"""output:\s*["']export""", target.text(config)) for config in configs):
        routes = [
            Route("rendered pages", place, [], is_proxied=True),
            Route("static files", place, headers, is_main=False),
        ]
    else:
        routes = [Route("static files", place, headers)]
    has_functions = any(
        name.startswith(joined(home, "netlify/edge-functions") + "/") for name in target.files
    )
    doubt = "its edge functions may add more" if has_functions else ""
    yield Edge("Netlify", place, routes, decides_hsts=False, home=home, doubt=doubt)
