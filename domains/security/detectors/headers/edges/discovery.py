"""Find the files that configure an edge, and read each with its own reader."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from contract.errors import UnreadableFileError
from contract.outcome import Skip, SkipKind
from contract.search import files_matching
from contract.target import Target
from domains.security.detectors.headers.edges import directives
from domains.security.detectors.headers.edges.caddy import caddy_edges
from domains.security.detectors.headers.edges.cloudflare import cloudflare_edges
from domains.security.detectors.headers.edges.headers_file import HEADERS_FILE, lone_file_edges
from domains.security.detectors.headers.edges.netlify import netlify_edges
from domains.security.detectors.headers.edges.nginx import Nginx
from domains.security.detectors.headers.edges.vercel import vercel_edges
from domains.security.detectors.headers.layers import Edge, MalformedError
from domains.security.program import program_of

_NGINX_PATH = re.compile(r"\.(conf|inc)(\.\w+)?$|nginx|sites-(available|enabled)/")
_NOT_NGINX = re.compile(r"\.(md|rst|txt|html?|ya?ml|json|toml|tf)$|dockerfile", re.IGNORECASE)
_NGINX_TEXT = (
    r"(?m)^\s*((server|http)\s*\{|(add_header|more_set_headers|ssl_\w+|proxy_\w+|gzip\w*|location)\s.*[;{])"
)
_TEMPLATE_MARKS = re.compile(r"\{[{%]|<%")

_READERS: dict[str, Callable[[Target, str], Iterator[Edge]]] = {
    "wrangler.toml": cloudflare_edges,
    "wrangler.json": cloudflare_edges,
    "wrangler.jsonc": cloudflare_edges,
    "netlify.toml": netlify_edges,
    "vercel.json": vercel_edges,
}


@dataclass(slots=True)
class Edges:
    found: list[Edge] = field(default_factory=list)
    examined: list[str] = field(default_factory=list)
    skips: list[Skip] = field(default_factory=list)

    @contextmanager
    def reading(self, target: Target, path: str) -> Iterator[None]:
        try:
            yield
        except UnreadableFileError as error:
            self.skips.append(Skip(path, SkipKind.UNREADABLE, str(error)))
        except MalformedError as error:
            if _TEMPLATE_MARKS.search(target.text(path)):
                self.skips.append(Skip(path, SkipKind.NOT_CHECKED, "a template whose headers cannot be read"))
            else:
                self.skips.append(
                    Skip(path, SkipKind.UNREADABLE, str(error), "Mend it, or add it to exclude.")
                )
        else:
            self.examined.append(path)


def find_edges(target: Target, paths: Sequence[str]) -> Edges:
    edges = Edges()
    names = {path: posixpath.basename(path) for path in paths if not target.files[path].is_code}
    for path, name in names.items():
        if reader := _READERS.get(name):
            with edges.reading(target, path):
                edges.found += reader(target, path)
        elif "caddyfile" in name.lower().split("."):
            with edges.reading(target, path):
                edges.found += caddy_edges(directives.parse(path, target.text(path), directives.CADDY))

    homes = tuple(posixpath.join(edge.home, "") for edge in edges.found if edge.home is not None)
    for path, name in names.items():
        if name == HEADERS_FILE:
            with edges.reading(target, path):
                edges.found += () if path.startswith(homes) else lone_file_edges(target, path)

    parsed = {}
    candidates = (
        path for path, name in names.items() if _NGINX_PATH.search(path) and not _NOT_NGINX.search(name)
    )
    for path in files_matching(program_of(target), candidates, _NGINX_TEXT):
        with edges.reading(target, path):
            parsed[path] = directives.parse(path, target.text(path), directives.NGINX)
    edges.found += Nginx(parsed).edges()
    return edges
