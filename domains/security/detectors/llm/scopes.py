"""Choose what the model is shown, and in which order."""

from collections.abc import Sequence
from functools import partial

from contract.code.graph import CodeGraph
from contract.code.pieces import Piece
from contract.ladder.brief import Brief, Question, Scope, units
from contract.ladder.focus import Focus
from contract.ladder.reach import Entry, Reach
from contract.ladder.scoping import Scoping
from contract.target import Target
from domains.security.detectors.llm import prompts
from domains.security.detectors.llm.entries import find_reach
from domains.security.program import program_of
from domains.security.settings import SecuritySettings
from domains.security.surface.survey import surface_of

OTHERS = ("vendored", "minified")


def make_brief(target: Target, settings: SecuritySettings, focus: Focus) -> Brief:
    program, surface = program_of(target), surface_of(target, settings)
    # A file that serves requests is never left out for its name. Other people's code always is.
    served = {route.site.path for route in surface.routes}
    paths = [
        path
        for path, file in target.files.items()
        if file.language
        and (file.role == "source" or path in served or (program.has(path) and file.role not in OTHERS))
    ]
    graph = CodeGraph(target, paths, program)
    reach = find_reach(graph, program, surface, settings.library)
    scopes = [*units(graph, focus, prompts.ANY_FLAW), *Scoping(reach, focus, _questions).scopes()]
    scopes.sort(key=partial(_most_exposed_first, reach))
    return Brief(prompts.PROMPT, graph, scopes, reach.exposure, partial(_ways_in, reach))


def _questions(entries: Sequence[Entry], changes_state: bool) -> list[Question]:
    """Only code that serves users has their records to keep apart, and their steps to keep in order."""
    serves = any(entry.serves_users for entry in entries)
    return [
        *([prompts.RACES] if changes_state else []),
        *([prompts.OBJECT_ACCESS] if serves else []),
        *([prompts.BUSINESS_RULES] if serves and changes_state else []),
        prompts.MEDIATION,
    ]


def _most_exposed_first(reach: Reach, scope: Scope) -> tuple[object, ...]:
    """Among the equally reachable: band 1, which costs far less, then the unguarded, then the nearest."""
    reached = [piece for piece in scope.subjects if piece in reach]
    return (
        -max(reach.reachability(piece).rank for piece in scope.subjects),
        scope.questions[0].band,
        all(reach.entry_of(piece).guards for piece in reached),
        min((len(list(reach.callers(piece))) for piece in reached), default=0),
    )


def _ways_in(reach: Reach, piece: Piece) -> list[str]:
    return list(dict.fromkeys(entry.note or entry.title for entry in reach.entries_to(piece)))
