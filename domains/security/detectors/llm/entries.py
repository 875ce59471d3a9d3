"""The ways into a project: its routes, the code that sets them up, and what a package publishes."""

import posixpath
from collections.abc import Collection, Iterator

from contract.code.graph import CodeGraph
from contract.code.program import Program
from contract.finding import Reachability
from contract.ladder.brief import UNIT_TOKENS, within
from contract.ladder.reach import Entry, Reach
from domains.security.program import public_files, seems_to_serve
from domains.security.surface.checks import GUARDING
from domains.security.surface.routes import Route, Surface

# From a file of handlers to its router, to the application, and to its settings.
SET_UP_STEPS = 3
MANIFEST = "package.json"


def find_reach(graph: CodeGraph, program: Program, surface: Surface, is_library: bool | None) -> Reach:
    reach = Reach(graph)
    reach.enter([entry for route in surface.routes if (entry := _of_route(graph, route))])
    served = {each.site.path for each in surface.routes} | {each.site.path for each in surface.unresolved}
    served |= {
        path for path in program.outlines.keys() - surface.examined if _seems_served(graph, program, path)
    }
    reach.enter(list(_of_files(reach, served, "code that serves requests", serves_users=True)))
    set_up = served | {route.router.path for route in surface.routes if route.router}
    for _ in range(SET_UP_STEPS):
        set_up |= graph.importers(set_up)
    reach.enter(list(_of_files(reach, set_up, "the application's set-up")))
    reach.enter(list(_of_files(reach, _published(graph, program, is_library), "the public code")))
    return reach


def _of_route(graph: CodeGraph, route: Route) -> Entry | None:
    pieces = graph.pieces_at(*route.site)
    if not pieces:
        return None
    # A guard that the surface could not make out is the one most worth a model's reading.
    doubtful = sorted(route.trace.partial_guards | route.trace.unread_guards)
    guards = [piece for guard in (*route.guards, *doubtful) for piece in graph.pieces_at(*guard.site)]
    # The surface follows values, so it knows of callees that the call graph cannot name.
    effects = [piece for each in route.trace.operations for piece in graph.pieces_at(*each.site)[:1]]
    checks = [
        f"{guard.name or 'a test'} in {guard.site.path} ({', '.join(p for p in GUARDING if p in proofs)})"
        for guard, proofs in route.guards.items()
    ]
    line = graph.files[route.site.path].lines_of(route.site.at)[0]
    note = f"{route.label} is handled by {route.handler}; guards recognised: {', '.join(checks) or 'none'}"
    return Entry(route.label, pieces, Reachability.REACHABLE, line, guards, effects, note)


def _seems_served(graph: CodeGraph, program: Program, path: str) -> bool:
    """For a language whose routes the surface does not list."""
    is_code = path in graph.files and program.target.files[path].is_code
    return is_code and seems_to_serve(program.language(path), "\n".join(graph.files[path].lines))


def _published(graph: CodeGraph, program: Program, is_library: bool | None) -> set[str]:
    """A package may offer routes and functions both. What it exposes is often built from other files."""
    public = public_files(program, set(), is_library)
    stems = {posixpath.splitext(path)[0] for path in public}
    homes = {
        path.removesuffix(MANIFEST) for path in program.target.files if f"/{path}".endswith(f"/{MANIFEST}")
    }
    publishing = {
        max(filter(path.startswith, homes), key=len, default=None)
        for path in public
        if program.language(path).name == "javascript"
    }
    sources = tuple(
        f"{home}{folder}/" for home in publishing if home is not None for folder in ("src", "lib")
    )
    return {
        path
        for path, file in graph.files.items()
        if file.has_functions and (posixpath.splitext(path)[0] in stems or path.startswith(sources))
    }


def _of_files(
    reach: Reach, paths: Collection[str], kind: str, *, serves_users: bool = False
) -> Iterator[Entry]:
    """What no earlier entry leads to."""
    for path, file in reach.graph.files.items():
        for run in within(
            UNIT_TOKENS, (piece for piece in file.pieces if path in paths and piece not in reach)
        ):
            yield Entry(f"{kind} in {path}", run, Reachability.INFERRED, serves_users=serves_users)
