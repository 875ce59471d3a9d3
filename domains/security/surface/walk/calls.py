"""Call the project's own functions, through whatever decorators and wrappers they have."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from msgspec.structs import replace

from contract.code import ir
from domains.security.surface.checks import GUARDING, Form, Guard, Proof, Site, on_all, proves
from domains.security.surface.leads import last_name
from domains.security.surface.trace import Source
from domains.security.surface.walk import conditions, library, members, memory, queries, replies, typed
from domains.security.surface.walk.globals import Globals, class_of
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
    holding,
    join,
    origins_of,
)
from domains.security.surface.walk.state import Arguments, Walk
from domains.security.taint.referents import ClassRef, FunctionRef, Instance
from domains.security.taint.values import Value

MOST_CALLS = 1500
_MOST_DEPTH = 12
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


def call(walk: Walk, callee: Meaning, arguments: Arguments) -> Meaning:
    if callee.routines:
        return _call_any(walk, callee.routines, arguments)
    if callee.name == NEXT:
        return library.call(walk, UNKNOWN, NEXT, arguments)
    if not callee.name and callee.origins and all([each.intact and not each.name for each in callee.origins]):
        # A library's function that gives the caller, or a part of the request.
        key = next((given.text for given in arguments.positions if given.text), None)
        return members.read(walk, callee, key) if key else callee
    own = callee.code and next((each for each in callee.code.referents if isinstance(each, ClassRef)), None)
    if own:
        return _construct(walk, callee, own, arguments)
    if callee.name == STORE and arguments.positions and arguments.positions[0].text and not callee.subject:
        return replace(callee, subject=arguments.positions[0].text)
    if callee.name == STORE:
        return queries.draft(walk, callee, arguments) if callee.subject else callee
    if "promises" in walk.vocabulary.of_name(callee.name) and (executor := _wrapped_among(arguments)):
        return _promise(walk, executor)
    wrapped = _wrapped_among(arguments)
    is_wrapping = walk.is_assembling or (
        wrapped and wrapped.routines[0].is_wrapped and library.guard_checks(walk, callee.name)
    )
    if wrapped and is_wrapping and not _lists_guards(walk, callee):
        return Meaning(routines=(Routine(None, decorator=callee, wraps=wrapped),), truth=True)
    return library.call(walk, UNKNOWN, callee.name, arguments)


def _promise(walk: Walk, executor: Meaning) -> Meaning:
    """What follows a promise runs where it was resolved, as a handler runs where its guard passed."""
    before, outer, walk.passes = walk.proved, walk.passes, []
    call(walk, executor, Arguments([Meaning(NEXT, truth=True), Meaning("%reject")], {}))
    walk.proved, walk.is_live, walk.passes = before | on_all(walk.passes), True, outer
    return walk.carried.pop("%passed", UNKNOWN)


def _lists_guards(walk: Walk, callee: Meaning) -> bool:
    return not callee.arguments and bool(
        walk.vocabulary.of_name(callee.name) & {"lists-guards", "injects", "throttle"}
    )


def _wrapped_among(arguments: Arguments) -> Meaning | None:
    return next((given for given in arguments.positions[::-1] if given.routines), None)


def call_method(walk: Walk, owner: Meaning, name: str, arguments: Arguments) -> Meaning:
    held = owner.field(name) or walk.carried.get(f"{owner.name}.{name}")
    if held or (
        owner.code and walk.globals.member(owner.code, name, walk.scope.path, f"{owner.name}.{name}")
    ):
        return call(walk, members.read(walk, owner, name), arguments)
    if walk.is_typed and (methods := typed.implementations(walk, owner, name)):
        return _call_any(walk, methods, arguments)
    if owner.name == "self":
        walk.consulted.add(name)
    if owner.routines and "invokes" in walk.vocabulary.of_name(name):
        return call(walk, owner, arguments)
    if owner.routines and name in ("bind", "call"):
        return owner if name == "bind" else call(walk, owner, Arguments(arguments.positions[1:], {}))
    if owner.awaited:
        owner = settled(walk, owner)
    sorts = walk.vocabulary.of_name(f"{owner.name}.{name}")
    if "casts" in sorts and arguments.positions:
        return arguments.positions[-1]
    if walk.is_typed and not sorts and (accessed := typed.accessor(walk, owner, name, arguments)):
        return accessed
    if "makes-view" in sorts and owner.code:
        # The class's own handling is followed afterwards, so to its wrappers it is what comes next.
        return Meaning(
            routines=(Routine(None, decorator=UNKNOWN, wraps=replace(owner, name=NEXT)),), truth=True
        )
    if "validates" in sorts and (own := owner.code and class_of(owner.code)):
        _validate(walk, owner, own)
    if owner.is_in_memory:
        return memory.call(walk, owner, name, arguments)
    if "iterates" in sorts or "continues" in sorts:
        return library.call_back(walk, arguments, owner, walk.proved, sorts)
    if walk.is_assembling and _wrapped_among(arguments) and not sorts:
        return call(walk, Meaning(f"{owner.name}.{name}"), arguments)
    return library.call(walk, owner, f"{owner.name}.{name}", arguments)


def _validate(walk: Walk, form: Meaning, own: ClassRef) -> None:
    """Run a form's own validation, which is where many check a password."""
    for name in walk.vocabulary.listed("validation-hook"):
        method = members.read(walk, form, name) if walk.globals.home_of(own, name) else UNKNOWN
        function = method.routines[0].function if method.routines else None
        if function and b"password" in walk.engine.source_of(function):
            before = walk.proved
            call(walk, method, Arguments([members.given("body")], {}))
            walk.proved, walk.is_live = before, True


def settled(walk: Walk, value: Meaning) -> Meaning:
    if not value.awaited:
        return value
    walk.prove(value.awaited[1])
    return value.awaited[0]


def _construct(walk: Walk, callee: Meaning, own: ClassRef, arguments: Arguments) -> Meaning:
    if callee.name == STORE:
        record = queries.draft(walk, callee, arguments)
        home = walk.globals.home_of(own, walk.engine.unit(own.path)[1].constructor)
        if home and record.query and not arguments.keywords.get(""):
            record.query.values = []
            call_method(walk, record, walk.engine.unit(own.path)[1].constructor, arguments)
        return record
    names = [own.definition.name, *walk.globals.library_bases(own)]
    if any("form" in walk.vocabulary.of_name(name) for name in names):
        return replace(members.given("body"), name=names[-1])
    verdicts = (replies.verdict_of(walk, name, arguments) for name in names)
    return replace(
        holding(dict(arguments.keywords.items()), arguments.positions),
        name=own.definition.name,
        code=Value(referents=(Instance(own, exact=True),)),
        verdict=next(filter(None, verdicts), UNKNOWN.verdict),
        arguments=tuple(arguments.all),
    )


def _call_any(walk: Walk, routines: tuple[Routine, ...], arguments: Arguments) -> Meaning:
    if len(routines) == 1:
        return _call_one(walk, routines[0], arguments)
    before, paths = walk.proved, []
    for routine in routines:
        walk.proved, walk.is_live = before, True
        value = _call_one(walk, routine, arguments)
        if walk.is_live:
            paths.append((walk.proved, value))
    return rejoin(walk, paths)


def rejoin(walk: Walk, paths: list[Path]) -> Meaning:
    walk.is_live = bool(paths)
    if not paths:
        return UNKNOWN
    walk.proved = on_all([proved for proved, _ in paths])
    return join([(proved - walk.proved, value) for proved, value in paths])


def _call_one(walk: Walk, routine: Routine, arguments: Arguments) -> Meaning:
    if walk.is_typed and not arguments.keywords:
        routine = typed.overload(walk, routine, len(arguments.positions))
    outer_guard = walk.guard
    if routine.guard or routine.is_wrapped:
        walk.guard = routine.guard or walk.stage
    try:
        if routine.function is None:
            assert routine.decorator is not None
            assert routine.wraps is not None
            walk.run_guard(routine.decorator)
            result = call(walk, routine.wraps, arguments)
            if "caches-result" in walk.vocabulary.of_name(routine.decorator.name):
                key = derived([*arguments.all, *_callers_in_key(routine.decorator)])
                walk.trace.cachings.append(library.caching(walk, key, result.origins))
            return result
        decoration = not routine.is_bare and walk.globals.decoration_of(
            routine.function.path, routine.function.function
        )
        if decoration and len(walk.stack) < _MOST_DEPTH:
            scope = Scope(routine.function.path)
            return call(walk, decorated(walk, routine, decoration.decorators, scope), arguments)
        is_handler = routine.function == walk.handler and not walk.in_handler
        return (_enter_handler if is_handler else _enter)(walk, routine, routine.function, arguments)
    finally:
        walk.guard = outer_guard


def _callers_in_key(caching: Meaning) -> list[Meaning]:
    """A key that is written out, or that some code makes, may well hold the caller."""
    options = {name for given in caching.arguments for name in given.fields or ()}
    return [Meaning(origins=members.CALLER)] if any(str(name).startswith("key") for name in options) else []


def decorated(walk: Walk, routine: Routine, decorators: list[ir.Expression], scope: Scope) -> Meaning:
    subject = Meaning(routines=(replace(routine, is_bare=True, is_wrapped=True),), truth=True)
    for node in reversed(decorators):
        guard = Guard(Form.DECORATOR, last_name(node), Site(scope.path, getattr(node, "at", 0)))
        decorator = walk.globals.evaluate(scope, node)
        if "public" in walk.vocabulary.of_name(guard.name):
            decorator = Meaning(guard.name)
        subject = wrapped(walk, decorator, subject, guard)
    return subject


def wrapped(walk: Walk, decorator: Meaning, subject: Meaning, guard: Guard) -> Meaning:
    """What a decorator makes of a function. One that gives no function back leaves it as it was."""
    if _is_declared(walk, guard.name) or "throttle" in walk.vocabulary.of_word(guard.name):
        decorator = Meaning(guard.name)
    if not decorator.routines or decorator.routines[0].function is None:
        return Meaning(routines=(Routine(None, guard=guard, decorator=decorator, wraps=subject),), truth=True)
    state = walk.proved, walk.is_assembling
    walk.is_assembling = True
    result = call(walk, decorator, Arguments([subject], {}))
    (walk.proved, walk.is_assembling), walk.is_live = state, True
    return credited(result, subject, guard) if result.routines else subject


def _is_declared(walk: Walk, name: str) -> bool:
    return any(sort.startswith("declared") for sort in walk.vocabulary.of_name(name))


def credited(wrapper: Meaning, subject: Meaning, guard: Guard) -> Meaning:
    routines = [
        each
        if each in subject.routines
        else replace(each, guard=guard, wraps=each.wraps if each.function is None else subject)
        for each in wrapper.routines
    ]
    return replace(wrapper, routines=tuple(routines))


def _enter_handler(walk: Walk, routine: Routine, function: FunctionRef, arguments: Arguments) -> Meaning:
    """Wrappers may reach the handler by many paths. One that has proved more shows nothing new."""
    proofs = {check.proof for check in walk.proved}
    for earlier, result in walk.handler_runs:
        if earlier <= proofs:
            return result
    walk.trace.on_entry = on_all([walk.proved, walk.trace.on_entry]) if walk.handler_runs else walk.proved
    walk.in_handler, walk.handler_depth = True, len(walk.stack)
    result = _enter(walk, routine, function, arguments)
    walk.in_handler, walk.handler_depth = False, 0
    walk.handler_runs.append((proofs, result))
    return result


def _enter(walk: Walk, routine: Routine, function: FunctionRef, arguments: Arguments) -> Meaning:
    definition = function.function
    if _is_declared(walk, definition.name) and not walk.is_assembling:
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
        _bind(walk, routine, definition, arguments)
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
        return len(walk.stack) < 2 * _MOST_DEPTH and walk.calls_made < 2 * MOST_CALLS
    if walk.calls_made >= MOST_CALLS:
        walk.trace.is_cut_short = True
        return False
    if function in walk.stack or len(walk.stack) >= _MOST_DEPTH or walk.engine.runs_in_browser(function.path):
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


def _bind(walk: Walk, routine: Routine, definition: ir.Function, arguments: Arguments) -> None:
    positions, keywords = list(arguments.positions), dict(arguments.keywords)
    if definition.receiver:
        own = walk.engine.classes.owner_of(FunctionRef(walk.scope.path, definition))
        receiver = routine.receiver or Meaning(code=Value(referents=(Instance(own),)) if own else None)
        is_class = receiver.code and class_of(receiver.code) in receiver.code.referents
        if not (
            is_class
            and definition.receiver is ir.Receiver.INSTANCE
            and positions
            and own
            and walk.engine.unit(own.path)[1].explicit_receiver
        ):
            positions.insert(0, receiver)
    for position, parameter in enumerate(definition.parameters):
        if parameter.collects is ir.Collects.OTHER_POSITIONS:
            value = holding(dict(enumerate(positions[position:])))
        elif parameter.collects is ir.Collects.OTHER_KEYWORDS:
            value = holding(dict(keywords.items()))
        elif position < len(positions) and parameter.collects is ir.Collects.ONE:
            value = positions[position]
        elif parameter.name in keywords:
            value = keywords.pop(parameter.name)
        elif isinstance(parameter.default, ir.Constant):
            value = walk.evaluate(parameter.default)
        else:
            is_optional = (
                parameter.default is None and not walk.engine.unit(walk.scope.path)[1].explicit_receiver
            )
            value = NOTHING if is_optional and not walk.is_typed else UNKNOWN
        if (
            not (value.name or value.origins or value.code or value.routines or value.fields)
            and value.truth is None
        ):
            value = _by_declaration(walk, parameter) or value
        walk.scope.variables[parameter.name] = value


def _by_declaration(walk: Walk, parameter: ir.Parameter) -> Meaning | None:
    """An argument of which nothing is known is taken for what its type, or else its name, says."""
    if isinstance(parameter.annotation, ir.Name | ir.Member) and (
        declared := typed.declared(walk, parameter.annotation)
    ):
        return declared
    named = members.recognised(walk, Meaning(f"%parameter.{parameter.name}"))
    return named if not named.name.startswith("%parameter") else None
