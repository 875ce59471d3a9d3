"""Walk the body of a function that is called, where that can show anything."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from contract.code import ir
from domains.security.surface.checks import GUARDING, Form, Guard, Proof, on_all, proves
from domains.security.surface.leads import last_name
from domains.security.surface.trace import Source
from domains.security.surface.walk import conditions, library, members, queries, typed
from domains.security.surface.walk.globals import Globals
from domains.security.surface.walk.meanings import (
    NEXT,
    NOTHING,
    REQUEST,
    RESPONSE,
    STORE,
    UNKNOWN,
    Meaning,
    Path,
    Routine,
    Scope,
    derived,
    join,
    origins_of,
)
from domains.security.surface.walk.parameters import bind
from domains.security.surface.walk.state import Arguments, Walk
from domains.security.taint.referents import FunctionRef
from domains.security.taint.values import Value

MOST_CALLS = 1500
MOST_DEPTH = 12
# A call that is given nothing of the request's can still reach it through a global, or change data.
_MOST_IDLE_DEPTH = 2
_TELLING_WORDS = ("credential", "password", "guard", "permission", "principal")
_ASYNCHRONOUS = re.compile(rb"(?:\w+\s+){0,2}async\b")


class _Trial(NamedTuple):
    """A call, and as much of its circumstances as can matter to one that does nothing of note."""

    function: FunctionRef
    given: tuple[tuple[Any, ...], ...]
    keywords: tuple[str, ...]
    depth: int
    in_handler: bool
    in_guard: bool
    is_assembling: bool
    carried: frozenset[str]


def enter_handler(walk: Walk, routine: Routine, function: FunctionRef, arguments: Arguments) -> Meaning:
    """Wrappers may reach the handler by many paths. One that has proved more shows nothing new."""
    proofs = {check.proof for check in walk.proved}
    for earlier, result in walk.handler_runs:
        if earlier <= proofs:
            return result
    walk.trace.on_entry = on_all([walk.proved, walk.trace.on_entry]) if walk.handler_runs else walk.proved
    walk.in_handler, walk.handler_depth = True, len(walk.stack)
    result = enter(walk, routine, function, arguments)
    walk.in_handler, walk.handler_depth = False, 0
    walk.handler_runs.append((proofs, result))
    return result


def enter(walk: Walk, routine: Routine, function: FunctionRef, arguments: Arguments) -> Meaning:
    definition = function.function
    if is_declared(walk, definition.name) and not walk.is_assembling:
        checks = library.guard_checks(walk, definition.name)
        # A declared guard that answers must be asked; one that does not answer raises.
        if not any(isinstance(statement, ir.Return) for statement in walk.globals.body_of(function)):
            walk.prove(checks)
        return Meaning(if_true=checks)
    if "gets-setting" in walk.vocabulary.of_word(definition.name):
        return members.SETTING
    if "throttle" in walk.vocabulary.of_word(definition.symbol):
        walk.mark("throttle")
        if not routine.wraps and function != walk.handler:
            return UNKNOWN
    if not walk.is_assembling and len(arguments.all) > 0 and (rows := queries.run_statement(walk, arguments)):
        return rows
    if walk.is_typed and not walk.is_assembling:
        walk.prove(typed.verdict_of_helper(walk, definition, arguments))
    if not _is_worth_entering(walk, routine, function, arguments) or _is_abstract(walk, function):
        return derived(arguments.all)
    if (
        routine.scope
        or routine.wraps
        or function == walk.handler
        or not all(map(_is_inert, _given(routine, arguments)))
    ):
        return _run(walk, routine, function, arguments)
    return _result_if_idle(walk, routine, function, arguments) or _run(walk, routine, function, arguments)


def _result_if_idle(
    walk: Walk, routine: Routine, function: FunctionRef, arguments: Arguments
) -> Meaning | None:
    """What has nothing of the request's to work on is tried once, apart from any request, for all of them."""
    if proves(walk.proved, Proof.NO_ACCOUNT) or proves(walk.proved, Proof.WRONG_PASSWORD):
        return None
    trial = _Trial(
        function,
        tuple(map(_essence, _given(routine, arguments))),
        tuple(arguments.keywords),
        min(walk.depth, _MOST_IDLE_DEPTH + 1),
        walk.in_handler,
        walk.guard is not None,
        walk.is_assembling,
        frozenset([name for name in walk.carried if not name.startswith("self.")]),
    )
    return walk.engine.memo.get(trial, _try, type(walk), walk.globals, trial)


def _essence(value: Meaning) -> tuple[Any, ...]:
    """Plain values are made anew at each use, and would never be found again."""
    code = value.code.referents if value.code and not value.code.fields else value.code
    return value.name, value.origins, value.constant, value.truth, code


def _from_essence(essence: tuple[Any, ...]) -> Meaning:
    name, origins, constant, truth, code = essence
    return Meaning(
        name, origins, constant, truth, code=Value(referents=code) if type(code) is tuple else code
    )


def _try(kind: type[Walk], known: Globals, trial: _Trial) -> Meaning | None:
    walk = kind(known, Scope(trial.function.path))
    walk.in_handler, walk.handler_depth = trial.in_handler, -trial.depth
    walk.guard = Guard(Form.INLINE, "", walk.site) if trial.in_guard else None
    walk.is_assembling = trial.is_assembling
    walk.carried = dict.fromkeys(trial.carried, Meaning(origins=members.CALLER))
    *given, receiver = map(_from_essence, trial.given)
    count = len(given) - len(trial.keywords)
    arguments = Arguments(given[:count], dict(zip(trial.keywords, given[count:], strict=True)))
    before = walk.progress
    routine = Routine(trial.function, receiver=receiver if receiver.code or receiver.name else None)
    result = _run(walk, routine, trial.function, arguments)
    return result if walk.progress == before and _is_inert(result) and walk.is_live else None


def _given(routine: Routine, arguments: Arguments) -> list[Meaning]:
    return [*arguments.all, routine.receiver or UNKNOWN]


def _is_inert(value: Meaning) -> bool:
    if value.routines or value.fields or value.awaited or value.name in (REQUEST, RESPONSE, NEXT, "self"):
        return False
    has_proofs = value.if_true or value.if_false or value.verdict or value.subject
    return not has_proofs and (not value.origins or conditions.is_setting(value))


def _run(walk: Walk, routine: Routine, function: FunctionRef, arguments: Arguments) -> Meaning:
    definition = function.function
    walk.calls_made += 1
    weighed, identifications = len(walk.weighed), walk.identifications
    is_handler = function == walk.handler
    scope = Scope(function.path, function, outer=routine.scope, replies=is_handler)
    scope.is_handler = is_handler or bool(routine.scope and routine.scope.is_handler)
    before, entry = walk.proved, walk.entry
    if walk.scope.is_handler and not scope.is_handler:
        walk.entry = Guard(Form.INLINE, definition.name, walk.site)

    walk.stack.append(function)
    with walk.within(scope):
        walk.at = definition.at
        bind(walk, routine, definition, arguments)
        walk.execute(walk.globals.body_of(function))
        if walk.is_live and "%yielded" not in scope.variables:
            scope.exits.append((walk.proved, NOTHING))
    walk.stack.pop()
    walk.entry = entry
    walk.last_exits = scope.exits
    result = rejoin(walk, scope.exits if walk.in_handler else _not_aborted(scope.exits))
    if walk.vocabulary.of_word(definition.name) >= {"question", "permission"} and not is_handler:
        result = conditions.as_permission(walk, result, frozenset(walk.weighed[weighed:]), arguments)
    gained = walk.proved - before
    answers = [check for check in gained | result.if_true | result.if_false if check.proof in GUARDING]
    if walk.is_typed and not (answers or is_handler) and walk.identifications > identifications:
        typed.note_doubtful_guard(walk, definition, result)
    if answers and not is_handler and not routine.wraps and _is_asynchronous(walk, function):
        walk.proved = before
        return Meaning(origins=result.origins, awaited=(result, gained), truth=True)
    return result


def _not_aborted(exits: list[Path]) -> list[Path]:
    """A request that a guard's helper has aborted gets to no handler, whatever the guard does next."""
    return [each for each in exits if not proves(each[0], Proof.ABORTED)] or exits


def _is_abstract(walk: Walk, function: FunctionRef) -> bool:
    match walk.globals.body_of(function):
        case [ir.Raise(value=error)] | [ir.Constant(), ir.Raise(value=error)]:
            return last_name(error).startswith("NotImplemented")
    return False


def _is_worth_entering(walk: Walk, routine: Routine, function: FunctionRef, arguments: Arguments) -> bool:
    if routine.is_wrapped or routine.wraps or (function == walk.handler and function not in walk.stack):
        return len(walk.stack) < 2 * MOST_DEPTH and walk.calls_made < 2 * MOST_CALLS
    if walk.calls_made >= MOST_CALLS:
        walk.trace.is_cut_short = True
        return False
    if function in walk.stack or len(walk.stack) >= MOST_DEPTH or walk.engine.runs_in_browser(function.path):
        return False
    given = _given(routine, arguments)
    if walk.is_typed and walk.depth > _MOST_IDLE_DEPTH and typed.is_beside_the_point(walk, function, given):
        return False
    if routine.scope is not None or walk.depth <= _MOST_IDLE_DEPTH or any(map(_is_of_interest, given)):
        return True
    words = walk.vocabulary.of_word(function.function.name) | conditions.sorts_of(walk, origins_of(given))
    return not words.isdisjoint(_TELLING_WORDS)


def _is_of_interest(value: Meaning) -> bool:
    """Whether a function that is given this may guard, or may work on stored data."""
    if value.routines or value.subject or value.name in (REQUEST, RESPONSE, STORE, "self"):
        return True
    if any([origin.source is Source.CALLER or origin.intact for origin in value.origins]):
        return True
    return bool(value.fields) and any(
        [held.routines or held.origins or held.name == REQUEST for held in (value.fields or {}).values()]
    )


def _is_asynchronous(walk: Walk, function: FunctionRef) -> bool:
    return _ASYNCHRONOUS.match(walk.engine.source_of(function)) is not None


def rejoin(walk: Walk, paths: list[Path]) -> Meaning:
    walk.is_live = bool(paths)
    if not paths:
        return UNKNOWN
    walk.proved = on_all([proved for proved, _ in paths])
    return join([(proved - walk.proved, value) for proved, value in paths])


def is_declared(walk: Walk, name: str) -> bool:
    return any(sort.startswith("declared") for sort in walk.vocabulary.of_name(name))
