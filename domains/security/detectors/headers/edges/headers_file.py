"""Read the `_headers` file, which Cloudflare and Netlify apply to static files."""

from collections.abc import Iterator
from dataclasses import replace

from contract.finding import Place
from contract.target import Target
from domains.security.detectors.headers.edges.settings_files import joined, start_of
from domains.security.detectors.headers.layers import (
    KNOWN,
    Edge,
    Header,
    Route,
    covers_front_page,
)

HEADERS_FILE = "_headers"
# Build tools copy these folders into the one that is published.
_COPIED_FOLDERS = ("public", "static", "src", "")


def lone_file_edges(target: Target, path: str) -> Iterator[Edge]:
    """A `_headers` file that no settings speak of: the host is set up elsewhere."""
    place = start_of(target, path)
    route = Route("static files", place, _read(target, path))
    yield Edge("The host", place, [route], decides_hsts=False)


def published_headers(target: Target, home: str, published: str) -> list[Header]:
    is_built = not any(name.startswith(f"{published}/") for name in target.files)
    folders = [published, *(joined(home, name) for name in _COPIED_FOLDERS if is_built)]
    paths = (joined(folder, HEADERS_FILE) for folder in folders)
    return next((_read(target, path) for path in paths if path in target.files), [])


def _read(target: Target, path: str) -> list[Header]:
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
