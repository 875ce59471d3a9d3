"""Work out what Cloudflare, Netlify and Vercel add, from the files that configure them."""

import posixpath
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

import msgspec
import pyjson5

from contract.finding import Place
from contract.lines import Lines
from contract.target import Target
from domains.security.detectors.headers.layers import (
    HSTS,
    KNOWN,
    Edge,
    Header,
    MalformedError,
    Route,
    covers_front_page,
)

Settings = TypeVar("Settings")

HEADERS_FILE = "_headers"
# Build tools copy these folders into the one that is published.
_COPIED_FOLDERS = ("public", "static", "src", "")
_HANDLES_REQUESTS = re.compile(r"fetch|[hH]ono|export default \w+;?\s*$")
_VERCEL_HSTS = "max-age=63072000"
_NEXT_CONFIGS = tuple(f"next.config.{suffix}" for suffix in ("js", "mjs", "cjs", "ts"))


class _Assets(msgspec.Struct):
    directory: str = ""
    binding: str = ""
    run_worker_first: bool | list[str] = False


class _Wrangler(msgspec.Struct):
    main: str = ""
    assets: _Assets | None = None
    pages_build_output_dir: str | None = None


class _NetlifyRule(msgspec.Struct):
    pattern: str = msgspec.field(name="for")
    values: dict[str, Any] = {}


class _NetlifyBuild(msgspec.Struct):
    base: str = ""
    publish: str = ""


class _Netlify(msgspec.Struct):
    build: _NetlifyBuild = msgspec.field(default_factory=_NetlifyBuild)
    headers: list[_NetlifyRule] = []


class _VercelHeader(msgspec.Struct):
    key: str
    value: str


class _VercelRule(msgspec.Struct):
    source: str
    headers: list[_VercelHeader] = []


class _VercelRoute(msgspec.Struct):
    src: str = ""
    headers: dict[str, str] = {}


class _Vercel(msgspec.Struct):
    headers: list[_VercelRule] = []
    routes: list[_VercelRoute] = []


def cloudflare_edges(target: Target, path: str) -> Iterator[Edge]:
    settings, home, place = _load(target, path, _Wrangler), posixpath.dirname(path), _start(target, path)
    assets = settings.assets or _Assets(settings.pages_build_output_dir or "")
    published = _joined(home, assets.directory)
    static = _published_headers(target, home, published) if assets.directory else []
    inside = [name for name in target.files if name.startswith(f"{published}/")]
    first = assets.run_worker_first
    worker_is_first = any(map(covers_front_page, first)) if isinstance(first, list) else first
    main = _joined(home, settings.main)
    routes = []
    if assets.directory and not worker_is_first:
        # A folder that is absent is made by a build, and holds pages unless that build makes the Worker too.
        has_pages = any(name.endswith(".html") for name in inside) or (
            not inside and main in (home, *target.files)
        )
        if has_pages:
            # Pages Functions may wrap every page.
            has_middleware = any(
                name.startswith(_joined(home, "functions/_middleware.")) for name in target.files
            )
            routes.append(Route("static files", place, static, is_proxied=has_middleware))
    if settings.main and (main not in target.files or _HANDLES_REQUESTS.search(target.text(main))):
        passes_assets = worker_is_first and assets.binding
        routes.append(Route("the Worker", place, static if passes_assets else [], is_proxied=True))
    routes.append(Route("static files", place, static, is_main=False))
    yield Edge("Cloudflare", place, routes, home=home)


def netlify_edges(target: Target, path: str) -> Iterator[Edge]:
    settings, place = _load(target, path, _Netlify), _start(target, path)
    home = _joined(posixpath.dirname(path), settings.build.base)
    rows = (
        (rule.pattern, name, str(value)) for rule in settings.headers for name, value in rule.values.items()
    )
    headers = [
        *_placed(target, path, rows),
        *_published_headers(target, home, _joined(home, settings.build.publish)),
    ]
    configs = (config for name in _NEXT_CONFIGS if (config := _joined(home, name)) in target.files)
    if any(not re.search(r"""output:\s*["']export""", target.text(config)) for config in configs):
        routes = [
            Route("rendered pages", place, [], is_proxied=True),
            Route("static files", place, headers, is_main=False),
        ]
    else:
        routes = [Route("static files", place, headers)]
    has_functions = any(
        name.startswith(_joined(home, "netlify/edge-functions") + "/") for name in target.files
    )
    doubt = "its edge functions may add more" if has_functions else ""
    yield Edge("Netlify", place, routes, decides_hsts=False, home=home, doubt=doubt)


def vercel_edges(target: Target, path: str) -> Iterator[Edge]:
    settings, place = _load(target, path, _Vercel), _start(target, path)
    rows = [(rule.source, header.key, header.value) for rule in settings.headers for header in rule.headers]
    rows += [(route.src, name, value) for route in settings.routes for name, value in route.headers.items()]
    headers = [*_placed(target, path, rows), Header(HSTS, _VERCEL_HSTS, place)]
    yield Edge("Vercel", place, [Route("/", place, headers, is_proxied=True)], home=posixpath.dirname(path))


def lone_file_edges(target: Target, path: str) -> Iterator[Edge]:
    """A `_headers` file that no settings speak of: the host is set up elsewhere."""
    place = _start(target, path)
    route = Route("static files", place, _headers_file(target, path))
    yield Edge("The host", place, [route], decides_hsts=False)


def _published_headers(target: Target, home: str, published: str) -> list[Header]:
    is_built = not any(name.startswith(f"{published}/") for name in target.files)
    folders = [published, *(_joined(home, name) for name in _COPIED_FOLDERS if is_built)]
    paths = (_joined(folder, HEADERS_FILE) for folder in folders)
    return next((_headers_file(target, path) for path in paths if path in target.files), [])


def _headers_file(target: Target, path: str) -> list[Header]:
    headers: list[Header] = []
    detached: set[Header] = set()
    is_partial = True
    for number, line in enumerate(target.text(path).split("\n"), 1):
        written = line.strip()
        name, _, value = written.partition(":")
        if written.startswith(("/", "https://", "http://")):
            is_partial = not covers_front_page(written)
        elif written.startswith("!") and not is_partial:
            detached.update(header for header in headers if header.name == written[1:].strip().lower())
        elif (name := name.strip().lower()) in KNOWN:
            column = line.index(written) + 1
            place = Place(path, number, column, number, column + len(written))
            headers.append(Header(name, value.strip(), place, is_partial=is_partial))
    return [replace(header, is_partial=True) if header in detached else header for header in headers]


def _placed(target: Target, path: str, rows: Iterable[tuple[str, str, str]]) -> Iterator[Header]:
    """Parsers keep no positions, so each header is put at the next mention of its name outside a comment."""
    text = target.text(path)
    lines = Lines(path, text)
    mentions = {
        name: re.finditer(rf"""(?im)(?:^|["'{{,])[ \t]*({name})["' \t]*[=:,}}\n]""", text) for name in KNOWN
    }
    for pattern, name, value in rows:
        if name.lower() in KNOWN:
            mention = next(mentions[name.lower()], None)
            place = lines.place(*mention.span(1)) if mention else _start(target, path)
            yield Header(name.lower(), value, place, is_partial=not covers_front_page(pattern))


def _load(target: Target, path: str, model: type[Settings]) -> Settings:
    text = target.text(path)
    try:
        return msgspec.convert(tomllib.loads(text) if path.endswith(".toml") else pyjson5.loads(text), model)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise MalformedError(str(error)) from None
    except (pyjson5.Json5Exception, RecursionError):
        raise MalformedError("its syntax is wrong, or it nests too deeply") from None


def _start(target: Target, path: str) -> Place:
    """The first line that says something."""
    text = target.text(path)
    found = re.search(r"""(?m)^[ \t]*([\w"'\[{].*\w.*|/\*$)""", text)
    return Lines(path, text).place(*(found.span(1) if found else (0, 0)))


def _joined(folder: str, path: str) -> str:
    joined = posixpath.normpath(posixpath.join(folder, path.lstrip("/")))
    return "" if joined == "." else joined
