"""Call the project's own functions, through whatever decorators and wrappers they have."""

from __future__ import annotations

from msgspec.structs import replace

from contract.code import ir
from domains.security.surface.checks import Form, Guard, Site, on_all
from domains.security.surface.leads import last_name
from domains.security.surface.walk import library, members, memory, queries, replies, typed
from domains.security.surface.walk.bodies import MOST_DEPTH, enter, enter_handler, is_declared, rejoin
from domains.security.surface.walk.globals import class_of
from domains.security.surface.walk.meanings import (
    NEXT,
    STORE,
    UNKNOWN,
    Meaning,
    Routine,
    Scope,
    derived,
    holding,
)
from domains.security.surface.walk.state import Arguments, Walk
from domains.security.taint.referents import ClassRef, Instance
from domains.security.taint.values import Value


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
        if decoration and len(walk.stack) < MOST_DEPTH:
            scope = Scope(routine.function.path)
            return call(walk, decorated(walk, routine, decoration.decorators, scope), arguments)
        is_handler = routine.function == walk.handler and not walk.in_handler
        return (enter_handler if is_handler else enter)(walk, routine, routine.function, arguments)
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
    if is_declared(walk, guard.name) or "throttle" in walk.vocabulary.of_word(guard.name):
        decorator = Meaning(guard.name)
    if not decorator.routines or decorator.routines[0].function is None:
        return Meaning(routines=(Routine(None, guard=guard, decorator=decorator, wraps=subject),), truth=True)
    state = walk.proved, walk.is_assembling
    walk.is_assembling = True
    result = call(walk, decorator, Arguments([subject], {}))
    (walk.proved, walk.is_assembling), walk.is_live = state, True
    return credited(result, subject, guard) if result.routines else subject


def credited(wrapper: Meaning, subject: Meaning, guard: Guard) -> Meaning:
    routines = [
        each
        if each in subject.routines
        else replace(each, guard=guard, wraps=each.wraps if each.function is None else subject)
        for each in wrapper.routines
    ]
    return replace(wrapper, routines=tuple(routines))
