"""Entry points: call each handler as its framework would, with a stranger's input."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from contract.code import ir
from domains.security.taint import (
    constraints,
    containers,
    functions,
    overloads,
    screening,
    strain,
    validation,
)
from domains.security.taint.catalog import ANY, Api
from domains.security.taint.frame import Frame
from domains.security.taint.hits import ENTRY, SEEMING_ENTRY, Hit, add_hit
from domains.security.taint.invocation import Invocation
from domains.security.taint.referents import ClassRef, FunctionRef, Instance, Registrar
from domains.security.taint.schema import Convention, Entry, Style
from domains.security.taint.taints import OWN, Step
from domains.security.taint.types import typed
from domains.security.taint.values import RECEIVER, UNKNOWN, Value, holding, join, join_all, with_field

# What a handler's frame is told about the call, as variables that models can select.
RESPONDS = "%responds"
TEMPLATE = "%template"
FIXED_ROUTE = "%fixed-route"
ACCEPTED = "%accepted"

_PROVIDER = "%provider"
_MOST_INJECTION_DEPTH = 4


def register(frame: Frame, entry: Entry, invocation: Invocation) -> Value:
    """Enter the handlers that a call is given. With none, the call makes a decorator."""
    route = entry.route and invocation.select(frame, entry.route)
    template = entry.template and invocation.select(frame, entry.template)
    registrar = Registrar(entry, route.text if route else None, template.text if template else None)
    chain = list(_given_handlers(frame, entry, invocation))
    handlers = list(filter(_holds_code, chain))
    schema = entry.checked_by and invocation.select(frame, entry.checked_by)
    if schema and schema.field(0):
        schema = join(schema, containers.any_value(schema))
    style, request = frame.catalog.styles[entry.style], None
    for link in chain:
        if _holds_code(link):
            _enter(frame, registrar, link, schema, request)
        if style.screening and link.fields and not frame.engine.observer:
            request = request or frame.library_value(style.parameters[0], invocation.at)
            request = screening.past(frame, style.screening, link, request)
    if handlers:
        return invocation.receiver if invocation.receiver and len(invocation.arguments) > 1 else handlers[0]
    return Value(referents=(registrar,))


def _given_handlers(frame: Frame, entry: Entry, invocation: Invocation) -> Iterator[Value]:
    for selector in entry.handlers:
        is_chain = selector.onwards and not selector.steps
        given = (
            invocation.arguments[selector.position :]
            if is_chain
            else invocation.select_all(frame, [selector])
        )
        for value in given:
            yield from containers.items_of(value) or [value]


def enter_exports(frame: Frame) -> None:
    """Enter the handlers that a framework finds among what the frame's module exports."""
    for convention in frame.catalog.export_conventions:
        if _fits_file(frame, frame.path, convention):
            for name in convention.exports:
                if handler := _exported(frame, *name.split(".")):
                    _enter(frame, Registrar(convention, None, None), handler)


def _exported(frame: Frame, name: str, *members: str) -> Value | None:
    if name not in frame.module.namespace.bindings:
        return None
    value = frame.lookup(name)
    for member in members:
        value = containers.any_value(value) if member == ANY else frame.member(value, member, 0)
    return value


def decorate(frame: Frame, registrar: Registrar, invocation: Invocation) -> Value:
    handler = invocation.arguments[0] if invocation.arguments else UNKNOWN
    _enter(frame, registrar, handler)
    return handler


def _holds_code(value: Value) -> bool:
    return any(isinstance(referent, FunctionRef | ClassRef | Instance) for referent in value.referents)


def _enter(
    frame: Frame,
    registrar: Registrar,
    handler: Value,
    schema: Value | None = None,
    request: Value | None = None,
) -> None:
    if frame.is_lookup or frame.strain >= strain.GLANCE:
        return
    if frame.engine.observer:
        frame.engine.observer(registrar, handler)
        return
    style, classes = frame.catalog.styles[registrar.entry.style], frame.engine.classes
    for position, referent in enumerate(handler.referents):
        if isinstance(referent, FunctionRef):
            # Decorators' wrappers follow the handler itself, and pass on what it returns.
            is_wrapper = position > 0 and referent.function.nested and bool(referent.function.captured)
            _enter_function(
                frame,
                referent,
                handler,
                style,
                registrar,
                responds=not is_wrapper,
                schema=schema,
                request=request,
            )
        elif isinstance(referent, ClassRef | Instance) and style.methods:
            own = referent.of if isinstance(referent, Instance) else referent
            for name in filter(style.methods.fullmatch, dict.fromkeys(classes.method_names(own))):
                method = classes.attribute(own, name) or UNKNOWN
                if isinstance(referent, Instance):
                    method = with_field(method, RECEIVER, handler)
                for function in method.referents:
                    if isinstance(function, FunctionRef):
                        _enter_function(frame, function, method, style, registrar)


def call_unprompted(frame: Frame, function: FunctionRef, callee: Value) -> None:
    """Follow a function whose callers are out of sight: as a handler if it looks like one."""
    convention = convention_for(frame, function)
    if convention:
        _enter_function(
            frame, function, callee, frame.catalog.styles[convention.style], None, certain=convention.certain
        )
    else:
        unknown = Invocation(function.function.at, more=UNKNOWN, more_keywords=UNKNOWN)
        functions.call_function(frame, function, with_receiver(frame, function, callee), unknown)
    frame.is_live = True


def with_receiver(frame: Frame, function: FunctionRef, callee: Value) -> Value:
    if not function.function.receiver or callee.field(RECEIVER):
        return callee
    return with_field(callee, RECEIVER, frame.engine.general_receiver(function))


def signature_of(definition: ir.Function) -> str:
    parameters = definition.parameters[1:] if definition.receiver else definition.parameters
    return f"{definition.name}({', '.join(parameter.name for parameter in parameters)})"


def convention_for(frame: Frame, function: FunctionRef) -> Convention | None:
    definition, project = function.function, frame.engine.project
    signature, fitting = signature_of(definition), []
    for convention in frame.catalog.conventions:
        if convention.signature and not convention.signature.match(signature):
            continue
        if not _fits_file(frame, function.path, convention):
            continue
        if convention.listed and not project.is_listed(function, convention):
            continue
        if convention.takes and not overloads.takes(frame, function, convention.takes):
            continue
        if convention.bases:
            types = list(frame.engine.classes.library_types(frame.engine.general_receiver(function)))
            if not any(api.is_a(frame.catalog.api(base)) for api in types for base in convention.bases):
                continue
        fitting.append(convention)
    # Where a project uses several frameworks, the file's own imports decide.
    fitting.sort(
        key=lambda convention: (
            not convention.certain,
            not project.file_imports(function.path, convention.imports),
        )
    )
    return fitting[0] if fitting else None


def _fits_file(frame: Frame, path: str, convention: Convention) -> bool:
    if convention.file and not convention.file.search(path):
        return False
    imports = frame.engine.project.imports
    return not convention.imports or any(imports(name, frame.language) for name in convention.imports)


def _enter_function(
    frame: Frame,
    function: FunctionRef,
    callee: Value,
    style: Style,
    registrar: Registrar | None,
    responds: bool = True,
    certain: bool = True,
    schema: Value | None = None,
    request: Value | None = None,
) -> None:
    definition = function.function
    route = registrar.route if registrar else None
    if style.receiver and definition.receiver and definition.owner is None:
        callee = with_field(callee, RECEIVER, frame.catalog.api(style.receiver).value)
    callee = with_receiver(frame, function, callee)
    ambient = {}
    if style.responds and responds:
        ambient[RESPONDS] = frame.catalog.api(style.responds).value
    if registrar and registrar.template:
        ambient[TEMPLATE] = Value(constant=registrar.template)
    if route is not None and style.placeholder and not style.placeholder.search(route):
        ambient[FIXED_ROUTE] = frame.catalog.root.value

    # A frame in the handler's own file, so that its parameters are placed there.
    caller = frame.engine.frame(function.path)
    # A closure is made anew in each context, so a fresh start for each would have no end.
    caller.strain = frame.strain if definition.nested else 0
    if schema and any(isinstance(referent, Api) for referent in schema.referents):
        sent = Value(caller.source("input", definition.at, "input that its schema lets through"))
        ambient[ACCEPTED] = validation.accepted(caller, schema, sent)
    invocation = _request(caller, function, style, route, 0)
    if request and invocation.arguments:
        invocation.arguments[0] = request
    functions.call_function(caller, function, callee, invocation, ambient)
    frame.uncalled.pop(definition, None)
    if definition.nested:
        frame.holds_under &= caller.holds_under
    note = f"`{definition.name}` handles requests" + (f" to {route}" if route else "")
    entry = Step(None, function.path, definition.at, note) if certain else None
    for hit in caller.hits.values():
        is_new_flow = hit.taint is not None and hit.taint.slot == OWN and hit.entry is None
        add_hit(frame.hits, replace(hit, entry=entry) if is_new_flow else hit)
    kind = ENTRY if certain else SEEMING_ENTRY
    add_hit(frame.hits, Hit(kind, function.path, definition.at, entry=entry if registrar else None))


def _request(frame: Frame, function: FunctionRef, style: Style, route: str | None, depth: int) -> Invocation:
    """The arguments that the framework passes."""
    definition = function.function
    placeholders = _placeholders(style, route)
    invocation = Invocation(definition.at, [], {})
    parameters = definition.parameters[1:] if definition.receiver else definition.parameters
    for position, parameter in enumerate(parameters):
        if parameter.collects is ir.Collects.OTHER_POSITIONS:
            invocation.arguments += [_given(frame, parameter, role) for role in style.parameters[position:]]
            invocation.more = _from_route(frame, parameter, style, placeholders)
        elif parameter.collects is ir.Collects.OTHER_KEYWORDS:
            for name in (placeholders or {}).keys() - {other.name for other in parameters}:
                invocation.keywords[name] = _from_route(
                    frame, replace(parameter, name=name), style, placeholders
                )
            invocation.keywords = dict(sorted(invocation.keywords.items()))
            invocation.more_keywords = holding(
                UNKNOWN, None, _from_route(frame, parameter, style, placeholders)
            )
        elif position < len(style.parameters):
            invocation.arguments.append(_given(frame, parameter, style.parameters[position]))
        else:
            invocation.keywords[parameter.name] = _by_name(frame, function, parameter, style, route, depth)
    return invocation


def _placeholders(style: Style, route: str | None) -> dict[str, bool] | None:
    """The route's variables, each with whether its converter makes it harmless. None if that is not known."""
    if route is None or style.placeholder is None:
        return None
    found = {}
    for position, match in enumerate(style.placeholder.finditer(route)):
        groups = match.groupdict()
        name = next(
            (value for key, value in groups.items() if key.startswith("name") and value), str(position)
        )
        found[name] = bool(style.safe_converters and style.safe_converters.search(match[0]))
    return found


def _given(frame: Frame, parameter: ir.Parameter, role: str) -> Value:
    if role == "input":
        return _input(frame, parameter)
    return UNKNOWN if role == "unknown" else frame.library_value(role, parameter.at)


def _input(frame: Frame, parameter: ir.Parameter, safe_for: int = 0, guesses: int = 0) -> Value:
    return Value(
        frame.source("input", parameter.at, f"`{parameter.name}` comes from the request", safe_for, guesses)
    )


def _from_route(
    frame: Frame, parameter: ir.Parameter, style: Style, placeholders: dict[str, bool] | None
) -> Value:
    if style.others in ("unknown", "input"):
        return _given(frame, parameter, style.others)
    as_text = frame.kinds.masks["structure"]
    if placeholders is None or style.others == "guessed":
        return _input(frame, parameter, as_text, guesses=2)
    # A group with no name is passed by position, so it may be any parameter.
    unnamed = [is_safe for name, is_safe in placeholders.items() if name.isdecimal()]
    return UNKNOWN if placeholders.get(parameter.name, all(unnamed)) else _input(frame, parameter, as_text)


def _by_name(
    frame: Frame, function: FunctionRef, parameter: ir.Parameter, style: Style, route: str | None, depth: int
) -> Value:
    names, classes = frame.engine.names, frame.engine.classes
    if role := style.named.get(parameter.name):
        return _given(frame, parameter, role)
    declared = names.declared(function.path, parameter.annotation) if parameter.annotation else UNKNOWN
    if style.others == "decorated":
        marked = join_all(names.expression(function.path, marker) for marker in parameter.decorators)
        return typed(frame.kinds.cleaned(marked, classes.enforced_by(declared, frame)), declared)
    if not style.validates:
        return _from_route(frame, parameter, style, _placeholders(style, route))
    for marker in filter(None, [parameter.default, *parameter.decorators]):
        declared = join(declared, names.expression(function.path, marker))
    apis = [referent for referent in declared.referents if isinstance(referent, Api)]
    if any(api.is_a(frame.catalog.api(name)) for api in apis for name in style.injectors):
        return _injected(frame, declared, style, route, depth)
    if service := next((api for api in apis if api.is_a(frame.catalog.service)), None):
        return service.value
    enforced = classes.enforced_by(declared, frame)
    is_free_form = not declared.referents or any(api.is_a(frame.catalog.free_form) for api in apis)
    is_model = any(isinstance(referent, Instance) for referent in declared.referents)
    if not (is_free_form or is_model) or parameter.annotation is None:
        enforced |= frame.kinds.masks["structure"]
    value = typed(_input(frame, parameter, enforced), declared)
    return constraints.constrained(frame, function, parameter, value) if parameter.decorators else value


def _injected(frame: Frame, declared: Value, style: Style, route: str | None, depth: int) -> Value:
    """What a dependency provides. It is called with the request too."""
    types = Value(
        referents=tuple(
            r for r in declared.referents if not isinstance(r, Api) or not r.is_a(frame.catalog.constraint)
        )
    )
    classes = [referent.of for referent in declared.referents if isinstance(referent, Instance)]
    provider = declared.field(_PROVIDER) or Value(referents=tuple(classes))
    result = UNKNOWN
    for referent in provider.referents if depth < _MOST_INJECTION_DEPTH else ():
        runs = referent
        if isinstance(referent, ClassRef):
            constructor = frame.engine.classes.attribute(referent, frame.language.constructor) or UNKNOWN
            runs = next(iter(constructor.referents), referent)
        if isinstance(runs, FunctionRef):
            caller = frame.engine.frame(runs.path)
            caller.hits = frame.hits
            result = caller.call(
                replace(provider, referents=(referent,)), _request(caller, runs, style, route, depth + 1)
            )
    # A dependency that yields provides the value that it yields.
    return typed(result.rest if result.rest and not result.referents else result, types)
