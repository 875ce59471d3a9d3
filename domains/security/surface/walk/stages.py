"""Run what stands before a handler, and give the handler the arguments that its framework would."""

from __future__ import annotations

from msgspec.structs import replace

from contract.code import ir
from domains.security.surface.checks import (
    GUARDING,
    Checks,
    Fault,
    Form,
    Guard,
    Proof,
    on_all,
    proves,
)
from domains.security.surface.leads import last_name
from domains.security.surface.trace import Origin, Source, comes_from
from domains.security.surface.walk import calls, library, members, typed
from domains.security.surface.walk.globals import class_of
from domains.security.surface.walk.meanings import (
    NEXT,
    RECORD,
    REQUEST,
    RESPONSE,
    STORE,
    UNKNOWN,
    Meaning,
    Scope,
)
from domains.security.surface.walk.state import Arguments, Walk
from domains.security.taint.referents import ClassRef, FunctionRef, Instance
from domains.security.taint.schema import Style
from domains.security.taint.values import Value

_REQUEST, _RESPONSE, _NEXT = (
    Meaning(REQUEST, truth=True),
    Meaning(RESPONSE, truth=True),
    Meaning(NEXT, truth=True),
)
_MARKS = frozenset(
    {"throttle", "csrf-protection", "csrf-exempt", "public", "takes-files", "takes-default-permissions"}
)
_MOST_NESTING = 6
_LASTING = (*GUARDING, Proof.CLAIMED_ROLE, Proof.SAME_ORIGIN, Proof.FILE_TYPE)


def run_stage(walk: Walk, credit: Guard, guard: Meaning, is_question: bool = False) -> None:
    walk.guard = walk.stage = credit
    if any(sort.startswith("declared") for sort in walk.vocabulary.of_name(credit.name)):
        guard = Meaning(credit.name)
    if "throttle" in walk.vocabulary.of_word(credit.name):
        walk.mark("throttle")
    if "csrf-protection" in walk.vocabulary.of_word(credit.name):
        walk.mark("csrf-protection")
    before = walk.proved
    run_guard(walk, guard, is_question)
    if credit.form is Form.FILTER and any(check.proof in GUARDING for check in walk.proved - before):
        walk.proved = before
        walk.trace.partial_guards.add(credit)
    walk.note_unread_guards()
    walk.guard = walk.stage = None
    walk.carried.pop("%passed", None)


def run_guard(walk: Walk, guard: Meaning, is_question: bool = False) -> None:
    """Add what is proved wherever the guard lets a request through."""
    sorts = walk.vocabulary.of_name(guard.name)
    own = guard.code and class_of(guard.code)
    if guard.routines:
        _run_function(walk, guard, is_question)
    elif own:
        _run_class(walk, guard, own)
    elif "injects" in sorts:
        provide(walk, guard.arguments[0] if guard.arguments else UNKNOWN)
    elif guard.fields and 0 in guard.fields:
        for item in guard.items():
            run_guard(walk, item, is_question)
    elif "lists-guards" in sorts:
        for item in guard.arguments:
            run_guard(walk, item, "asks" in sorts)
    elif guard.name:
        _run_library(walk, guard, sorts)


def _run_library(walk: Walk, guard: Meaning, sorts: frozenset[str]) -> None:
    last = guard.name.rpartition(".")[2]
    for mark in _MARKS & (sorts | (walk.vocabulary.of_word(last) & {"throttle", "csrf-protection"})):
        walk.mark(mark)
    if "lists-methods" in sorts:
        listed = [item.text for given in guard.arguments for item in given.items()]
        walk.trace.methods = tuple(
            text.upper() for text in listed if text and text.lower() in walk.vocabulary.methods
        )
    elif "fixes-method" in sorts:
        walk.trace.methods = (walk.vocabulary.methods[last],)
    texts = [item.text or "" for given in guard.arguments for item in given.items()]
    strategies = {sort for text in texts for sort in walk.vocabulary.of_word(text)}
    if "by-password" in sorts and "sign-up" in strategies:
        return
    if "by-password" in sorts and "password-strategy" in strategies:
        walk.at = walk.guard.site.at if walk.guard else walk.at
        walk.prove(library.check_password(walk, UNKNOWN.origins)[0])
    elif "takes-expression" in sorts and strategies & {"open-expression", "login-expression"}:
        checks = library.guard_checks(walk, guard.name) if "login-expression" in strategies else ()
        walk.prove(frozenset(check for check in checks if check.proof is Proof.AUTHENTICATED))
    elif not _is_optional(walk, guard):
        walk.prove(library.guard_checks(walk, guard.name, is_attached=True))


def _is_optional(walk: Walk, guard: Meaning) -> bool:
    """Whether a library's guard has been told to let strangers through."""
    options = {name: held for given in guard.arguments for name, held in (given.fields or {}).items()}
    return any(
        held.constant is (sort == "optional-option")
        for sort in ("optional-option", "required-option")
        for name in walk.vocabulary.listed(sort)
        if (held := options.get(name))
    )


def _run_class(walk: Walk, guard: Meaning, own: ClassRef) -> None:
    instance = Meaning(code=Value(referents=(Instance(own, exact=True),)))
    if "throttle" in walk.vocabulary.of_word(own.definition.name):
        walk.mark("throttle")
    for base in walk.globals.library_bases(own):
        _run_library(walk, Meaning(base), walk.vocabulary.of_name(base))
    for name in walk.vocabulary.listed("guard-method"):
        if walk.globals.home_of(own, name):
            run_guard(walk, members.read(walk, instance, name), "asks" in walk.vocabulary.of_name(name))


def _run_function(walk: Walk, guard: Meaning, is_question: bool) -> None:
    before, outer_passes, walk.passes = walk.proved, walk.passes, []
    was_located, gates = walk.trace.marks.pop("location", None), len(walk.trace.gates)
    function = guard.routines[0].innermost.function
    takes_next = function and ["next" in sorts for sorts in _parameter_sorts(walk, function)] == [True]
    if function and (takes_next or _returns_function(walk.globals.body_of(function))):
        guard = calls.settled(walk, walk.call(guard, Arguments([_NEXT], {})))
        function = guard.routines[0].function if guard.routines else None
    arguments = _guard_arguments(walk, function.function if function else None, is_question)
    walk.last_exits, weighed, identifications = [], len(walk.weighed), walk.identifications
    calls.settled(walk, walk.call(guard, Arguments(arguments, {})))
    falls_through = function and any("falls-through" in sorts for sorts in _parameter_sorts(walk, function))
    stop = Proof.ABORTED if falls_through else Proof.REFUSED
    passes = walk.passes or [
        proved | value.proofs(is_question)
        for proved, value in walk.last_exits
        if value.truth is not (not is_question) and not proves(proved | value.verdict, stop)
    ]
    stops_some = 0 < len(walk.passes) < len(walk.last_exits)
    if walk.is_typed and walk.guard and stops_some and walk.identifications > identifications:
        # It looks at the caller and keeps some requests back, with an error that is made elsewhere.
        walk.denying.add(walk.guard)
        is_named_so = "guard" in walk.vocabulary.of_word(walk.guard.name)
        if is_named_so and len(walk.passes) == 1 and not proves(walk.passes[0], Proof.AUTHENTICATED):
            walk.trace.partial_guards.add(walk.guard)
    if is_question:
        _note_wrong_answer(walk, passes)
    elif falls_through and any(proves(each, Proof.DENIED) for each in passes):
        walk.proved = before
        walk.note_lapse(Fault.NOT_FINAL, on_all(each for each in passes if not proves(each, Proof.DENIED)))
    # A guard that looks at the path lets the public ones by, and holds for the rest.
    is_selective = "location" in walk.trace.marks and len(walk.trace.gates) > gates
    is_selective &= "settles-path" not in walk.trace.marks
    gained: Checks = frozenset().union(*passes) if is_selective else on_all(passes)
    walk.proved = before | {check for check in gained if check.proof in _LASTING}
    walk.passes, walk.is_live = outer_passes, True
    is_in_earnest = walk.weighed[weighed:] or any(
        check.proof in GUARDING for each in passes for check in each - before
    )
    if is_question and walk.guard and is_in_earnest:
        walk.trace.partial_guards.add(walk.guard)
    if was_located:
        walk.trace.marks["location"] = was_located


def _parameter_sorts(walk: Walk, function: FunctionRef) -> list[frozenset[str]]:
    """What the declared types say that a function takes, in a language that declares them all."""
    if not walk.engine.unit(function.path)[1].is_typed:
        return []
    types = [each.annotation for each in function.function.parameters[bool(function.function.receiver) :]]
    return [walk.vocabulary.of_name(walk.globals.type_name(function.path, each)) for each in types]


def _note_wrong_answer(walk: Walk, passes: list[Checks]) -> None:
    """A question of permission is turned round if it says no only to those who pass its check."""
    refusals = [proved | value.if_false for proved, value in walk.last_exits if value.truth is not True]
    if not any(check.proof in GUARDING for check in on_all(passes) - walk.proved):
        walk.note_lapse(Fault.INVERTED, on_all(refusals))


def _returns_function(body: list[ir.Statement]) -> bool:
    """Whether it is a decorator, or middleware that takes the next step and returns a new one."""
    defined = {
        statement.target.name
        for statement in body
        if isinstance(statement, ir.Assign)
        and isinstance(statement.value, ir.Closure)
        and isinstance(statement.target, ir.Name)
    }
    match body[-1:]:
        case [ir.Return(value=ir.Name(name=name))]:
            return name in defined
    return False


def _guard_arguments(walk: Walk, function: ir.Function | None, is_question: bool) -> list[Meaning]:
    parameters = function.parameters[bool(function.receiver) :] if function else []
    if walk.is_typed:
        return []
    if is_question and function and not function.receiver:
        return [members.caller(walk, "cookie")]
    if is_question:
        return [_REQUEST, Meaning("self"), Meaning(RECORD, frozenset([Origin(Source.RECORD)]))]
    if len(parameters) >= 3 or function is None:
        return [_REQUEST, _RESPONSE, _NEXT]
    takes_response = walk.style and any(_role(walk, role) is _RESPONSE for role in walk.style.parameters)
    return [_REQUEST, _RESPONSE if takes_response else _NEXT]


def _role(walk: Walk, role: str) -> Meaning:
    """What a style of the models passes, going by the name of its type."""
    words = walk.vocabulary.of_word(role.rpartition(".")[2])
    if role == "input":
        return members.given("body")
    if role == "unknown" or "error" in words:
        return UNKNOWN
    return _RESPONSE if "response-type" in words else _REQUEST


def handler_arguments(walk: Walk, handler: FunctionRef, style: Style | None, depth: int = 0) -> Arguments:
    if style is None:
        return Arguments([], {})
    definition = handler.function
    positions = [_role(walk, role) for role in style.parameters]
    keywords: dict[str, Meaning] = {}
    if not walk.engine.unit(handler.path)[1].explicit_receiver and positions:
        return Arguments([*positions, _NEXT], {})
    for parameter in definition.parameters[bool(definition.receiver) + len(positions) :]:
        if parameter.collects > ir.Collects.KEYWORD:
            continue
        with walk.within(Scope(handler.path)):
            walk.at = parameter.at
            if value := _by_name(walk, parameter, style, depth):
                keywords[parameter.name] = value
    return Arguments(positions, keywords)


def _by_name(walk: Walk, parameter: ir.Parameter, style: Style, depth: int) -> Meaning | None:
    if role := style.named.get(parameter.name):
        is_identity = role == "unknown" and "identity" in walk.vocabulary.of_word(parameter.name)
        return members.caller(walk, "token") if is_identity else _role(walk, role)
    if (
        given := walk.is_typed and not parameter.decorators and typed.declared(walk, parameter.annotation)
    ) and not given.code:
        return given
    if style.validates or parameter.decorators:
        return _by_markers(walk, parameter, style, depth)
    if style.others == "unknown":
        return None
    is_in_path = walk.route is None or parameter.name in walk.route or "(" in walk.route
    if style.others == "input":
        return members.given("body", "" if parameter.name.startswith("%") else parameter.name)
    return members.given("route", parameter.name) if is_in_path else None


def _by_markers(walk: Walk, parameter: ir.Parameter, style: Style, depth: int) -> Meaning:
    """A parameter whose default, decorators or type say what it is."""
    nodes = [*parameter.decorators, *filter(None, [parameter.default, parameter.annotation])]
    markers = [marker for node in nodes for marker in _markers(walk, walk.scope.path, node)]
    # An upload is one whatever part of the request it is said to come in.
    for node, marker in sorted(markers, key=lambda each: "file" not in _marker_sorts(walk, each[1])):
        sorts = _marker_sorts(walk, marker)
        if "json-body" in sorts:
            walk.mark("json-body")
        if sorts & {"caller", "session"}:
            return members.recognised(walk, Meaning(f"%marker.{marker.name.rpartition('.')[2]}"))
        if "injects" in walk.vocabulary.of_name(marker.name):
            provider = marker.arguments[0] if marker.arguments else markers[-1][1]
            named = node.arguments[0] if isinstance(node, ir.Call) and node.arguments else node
            credit = Guard(Form.DEPENDENCY, last_name(named), walk.site)
            outer = walk.guard, walk.stage
            walk.guard = walk.stage = walk.guard or credit
            value = provide(walk, provider, depth)
            walk.guard, walk.stage = outer
            return value
        if channel := next((channel for channel in members.CHANNELS if channel in sorts), None):
            key = next((given.text for given in marker.arguments if given.text), None)
            is_whole = channel in ("body", "file") and (walk.is_typed or channel == "file")
            name = (
                ""
                if is_whole
                else key or ("" if parameter.decorators and not style.validates else parameter.name)
            )
            return members.given(channel, name, walk.site)
        if sorts & {"request", "response"}:
            return _REQUEST if "request" in sorts else _RESPONSE
        if node in parameter.decorators and "identity" in walk.vocabulary.of_word(last_name(node)):
            return members.caller(walk, "")
    is_body = any(marker.code for _, marker in markers)
    is_in_path = walk.route is not None and f"{{{parameter.name}" in walk.route
    return (
        members.given("body")
        if is_body
        else members.given("route" if is_in_path else "query", parameter.name)
    )


def _marker_sorts(walk: Walk, marker: Meaning) -> frozenset[str]:
    stand_in = {REQUEST: "request", RESPONSE: "response"}.get(marker.name)
    return (
        frozenset([stand_in])
        if stand_in
        else walk.vocabulary.of_name(f"%marker.{marker.name.rpartition('.')[2]}")
    )


def _markers(walk: Walk, path: str, node: ir.Expression) -> list[tuple[ir.Expression, Meaning]]:
    """What a type is annotated with, then the type. An alias of such a type stands for it."""
    if isinstance(node, ir.Item):
        parts = node.key.items if isinstance(node.key, ir.Sequence) else [node.key]
        return [marker for part in reversed(parts) for marker in _markers(walk, path, part)]
    if isinstance(node, ir.Operation):
        return _markers(walk, path, node.operands[0])
    if isinstance(node, ir.Sequence) and node.items and walk.is_typed:
        return _markers(walk, path, node.items[0])
    if isinstance(node, ir.Name | ir.Member) and (makings := walk.globals.makings_in(path, node)):
        return makings
    return [(node, walk.globals.evaluate(Scope(path), node))]


def provide(walk: Walk, provider: Meaning, depth: int = 0) -> Meaning:
    """What a dependency gives. It is called with the request's parts, as a handler is."""
    own = provider.code and class_of(provider.code)
    if own and provider.code and own not in provider.code.referents:
        provider = members.read(walk, provider, "__call__")
    function = provider.routines[0].innermost.function if provider.routines else None
    if function is None or walk.style is None or depth == _MOST_NESTING:
        sorts = walk.vocabulary.of_name(provider.name)
        if "presents-token" in sorts:
            return members.given("header", "token")
        if own or "parses-body" in sorts:
            return members.given("body") if "parses-body" in sorts else Meaning(code=provider.code)
        before = walk.proved
        _run_library(walk, provider, sorts)
        return members.caller(walk, "") if walk.proved != before else UNKNOWN
    arguments = handler_arguments(walk, function, walk.style, depth + 1)
    value = calls.settled(walk, walk.call(provider, arguments))
    walk.is_live = True
    walk.proved = frozenset(check for check in walk.proved if check.proof in _LASTING)
    if value.name == STORE or comes_from(value.origins, Source.CALLER):
        return value
    # What a dependency returns once it has verified a credential is the caller.
    is_verified = any(check.guard == walk.guard for check in walk.proved) and not value.name.startswith("%s")
    return members.caller(walk, "token") if is_verified and not value.query else replace(value, awaited=None)
