"""Work out what nginx adds to each kind of response."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from domains.security.detectors.headers.edges.directives import MAX_DEPTH, Directive
from domains.security.detectors.headers.edges.nginx_locations import PASSES, front_page
from domains.security.detectors.headers.layers import ECHO, KNOWN, UNKNOWN, Edge, Header, Route

# Files that include one another many times over must not take for ever.
MAX_INCLUDES = 2000

_HIDES = tuple(name.replace("_pass", "_hide_header") for name in PASSES)
# What nginx and certbot install, or what holds whole servers: none adds a header to a block.
_STOCK = re.compile(
    r"mime\.types$|_params$|fastcgi(-php)?\.conf$|options-ssl-nginx|snakeoil|(modules|sites)-enabled|modules/|conf\.d/\*"
)
_VARIABLE = re.compile(r"\$\{?\w+\}?|\{\{.*?\}\}")


@dataclass(frozen=True, slots=True)
class _Context:
    """What a block has once it has inherited from those round it."""

    added: Sequence[Directive] = ()
    forced: Sequence[Directive] = ()
    """From the headers-more module, whose directives accumulate."""
    hidden: frozenset[str] = frozenset()
    merges: bool = False
    dropped: Sequence[Directive] = ()

    def enter(self, block: Directive) -> "_Context":
        mode = next((each.arguments for each in block.named("add_header_inherit")), None)
        merges = mode == ["merge"] if mode else self.merges
        own, hides = block.named("add_header"), block.named(*_HIDES)
        inherits = merges or not (own or mode == ["off"])
        return _Context(
            added=[*self.added, *own] if inherits else own,
            forced=[*self.forced, *block.named("more_set_headers")],
            hidden=frozenset(name.lower() for each in hides for name in each.arguments) or self.hidden,
            merges=merges,
            dropped=self.dropped if inherits else [*self.dropped, *self.added],
        )


class Nginx:
    def __init__(self, files: Mapping[str, Directive]) -> None:
        self._files = files
        self._included: set[str] = set()
        self._includes_left = MAX_INCLUDES

    def edges(self) -> Iterator[Edge]:
        expanded = {path: self._expand(file, (path,)) for path, file in self._files.items()}
        roots = {path: root for path, root in expanded.items() if path not in self._included}
        mains = {path: http for path, root in roots.items() for http in root.named("http")}
        for path, root in roots.items():
            # A file of bare servers is copied to where the nearest main file includes it.
            nearest = max(mains, key=lambda main: len(posixpath.commonpath([main, path])), default=None)
            blocks = [] if nearest is None else [mains[nearest]]
            if path not in mains:
                blocks.append(root)
            http = Directive([], root.place, [child for block in blocks for child in block.children])
            for server in blocks[-1].named("server"):
                if edge := _edge(server, http):
                    yield edge

    def _expand(self, block: Directive, chain: tuple[str, ...], depth: int = 0) -> Directive:
        """An include that names no file of the project stays as it is."""
        children = []
        for child in block.children:
            paths = self._resolve(child) if child.name == "include" and depth < MAX_DEPTH else []
            for path in (path for path in paths if path not in chain):
                self._included.add(path)
                children += self._expand(self._files[path], (*chain, path), depth + 1).children
            if not paths:
                children.append(self._expand(child, chain, depth + 1))
        return replace(block, children=children)

    def _resolve(self, include: Directive) -> list[str]:
        """Paths are those of the server, so the project's files are matched by how theirs end."""
        self._includes_left -= 1
        if self._includes_left < 0 or not include.arguments:
            return []
        parts = include.arguments[0].split("/")
        is_pattern = "*" in parts[-1]
        for start in range(len(parts) - is_pattern):
            ending = "/".join(parts[start:])
            paths = [
                path
                for path in self._files
                if fnmatchcase(f"/{path.removesuffix('.template')}", f"*/{ending}")
            ]
            if paths:
                nearest = max(paths, key=lambda path: len(posixpath.commonpath([path, include.place.path])))
                return [path for path in paths if posixpath.dirname(path) == posixpath.dirname(nearest)]
        return []


def _edge(server: Directive, http: Directive) -> Edge | None:
    blocks = dict(_contexts(server, _Context().enter(http)))
    front = front_page(server)
    if server.named("return") or (front.named("return", "deny", "stub_status") and len(blocks) <= 2):
        return None
    checks_origin = any("$http_origin" in " ".join(each.words) for each in blocks if each.name == "if")
    routes = []
    for block, context in blocks.items():
        is_proxied = bool(block.named(*PASSES))
        is_front = block is front and not block.named("return", "deny")
        serves_pages = block.name == "location" and (is_proxied or "htm" in " ".join(block.words))
        headers = _headers([*context.added, *context.forced], checks_origin)
        dropped = _headers(context.dropped if is_front or serves_pages else (), checks_origin)
        routes.append(
            Route(" ".join(block.words), block.place, headers, is_proxied, context.hidden, is_front, dropped)
        )
    includes = [*http.named("include"), *(each for each in server.descendants() if each.name == "include")]
    absent = [name for each in includes for name in each.arguments if not _STOCK.search(name)]
    ends_tls = any({"ssl", "quic"} & set(each.words) for each in server.named("listen", "ssl"))
    doubt = f"it includes {absent[0]}, which is not in the project" if absent else ""
    return Edge("nginx", server.place, routes, ends_tls, doubt=doubt)


def _contexts(block: Directive, outer: _Context) -> Iterator[tuple[Directive, _Context]]:
    context = outer.enter(block)
    yield block, context
    for child in block.named("location", "if"):
        yield from _contexts(child, context)


def _headers(directives: Sequence[Directive], checks_origin: bool) -> list[Header]:
    headers = []
    for directive in directives:
        if directive.name == "add_header":
            pairs = [directive.arguments[:2]]
        else:
            pairs = [each.split(":", 1) for each in directive.arguments]
        for pair in pairs:
            if len(pair) == 2 and pair[0].lower() in KNOWN:
                is_echo = pair[1].strip() == "$http_origin" and not checks_origin
                value = ECHO if is_echo else _VARIABLE.sub(UNKNOWN, pair[1].strip())
                headers.append(Header(pair[0].lower(), value, directive.place))
    return headers
