"""Find what a call runs, and carry its effects back to the caller."""

from __future__ import annotations

from msgspec.structs import replace

from contract.code import ir
from domains.security.taint import containers, entries, functions, library, members, overloads
from domains.security.taint.catalog import Api, Behaviour
from domains.security.taint.conditions import applies
from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.referents import (
    ClassRef,
    Foreign,
    FunctionRef,
    Instance,
    ModuleRef,
    Referent,
    Registrar,
)
from domains.security.taint.taints import merge
from domains.security.taint.values import (
    FOREIGN_OBJECT,
    RECEIVER,
    UNKNOWN,
    Shape,
    Value,
    join_all,
    map_taints,
    unkeyed,
    with_field,
)

# A method of an object of unknown type is taken to be any of this name, if the project has no more than this.
_MOST_NAMESAKES = 3
# Following a call into every override costs much, so it goes to many only when it carries a taint.
_MOST_OVERRIDES = 24
_FEW_OVERRIDES = 3
_CALL_METHOD = "__call__"
# A function that has been given one is a class that was put together at run time.
_PROTOTYPE = "prototype"


def call(frame: Frame, callee: Value, invocation: Invocation) -> Value:
    if frame.language.is_typed:
        callee = overloads.chosen(frame, callee, invocation)
    if len(callee.referents) == 1:
        return _call_one(frame, callee, callee.referents[0], invocation) or _unresolved(
            frame, callee, invocation
        )
    results = []
    for referent in callee.referents:
        # One of several callees that never returns does not end the path.
        if result := _call_one(frame, callee, referent, invocation):
            results.append(result)
        frame.is_live = True
    return join_all(results) if results else _unresolved(frame, callee, invocation)


def call_method(frame: Frame, owner: Value, name: str, invocation: Invocation) -> Value:
    invocation.receiver = owner
    callee = members.read(frame, owner, name, invocation.at) if owner.referents or owner.fields else UNKNOWN
    carries_taint = any([value.taints or value.inner for value in invocation.everything()])
    results = _call_overrides(
        frame, owner, name, invocation, _MOST_OVERRIDES if carries_taint else _FEW_OVERRIDES
    )
    if carries_taint and not any(isinstance(referent, FunctionRef) for referent in callee.referents):
        results += _call_stored(frame, owner, name, invocation)
    api = frame.catalog.any_object.members.get(name)
    # A library that we know nothing of may still have a method that is a source or a sink by its name.
    is_telling = (
        api and api.call and (api.call.sources or api.call.sinks) and not frame.language.explicit_receiver
    )
    if any(
        [_is_callable(other) and not (is_telling and other is Foreign.CODE) for other in callee.referents]
    ):
        return _with_overrides(frame, call(frame, callee, invocation), results, owner, name)
    if api and api.call:
        result = library.apply(frame, api.call, invocation)
        # A sink alone does not say what the call is, so the project's own methods may still be meant.
        if result is not UNKNOWN or _describes(frame, api.call, invocation):
            return join_all([result, *results])
    if not results and not owner.referents and carries_taint:
        results = _call_namesakes(frame, owner, name, invocation)
    return join_all(results) if results else _unresolved_method(frame, owner, invocation)


def _describes(frame: Frame, behaviour: Behaviour, invocation: Invocation) -> bool:
    return bool(behaviour.sanitizers) or any(applies(frame, flow, invocation) for flow in behaviour.flows)


def _is_callable(referent: Referent) -> bool:
    if isinstance(referent, Api):
        return referent.call is not None or referent.is_type
    return referent is not Foreign.OBJECT


def _call_one(frame: Frame, callee: Value, referent: Referent, invocation: Invocation) -> Value | None:
    if isinstance(referent, FunctionRef):
        return _call_own(frame, callee, referent, invocation)
    if isinstance(referent, Api):
        usual = referent.value if referent.is_type else UNKNOWN
        behaviour = referent.call or (referent.base and referent.base.call)
        if behaviour:
            invocation.callee = callee
            result = library.apply(frame, behaviour, invocation, usual)
            # Where types are declared, an object of the project's own would have been declared as one.
            return FOREIGN_OBJECT if result is UNKNOWN and frame.language.is_typed else result
        return (
            replace(_unresolved(frame, callee, invocation), referents=(referent,))
            if referent.is_type
            else None
        )
    if isinstance(referent, ClassRef):
        return _construct(frame, referent, invocation)
    if isinstance(referent, Registrar):
        return entries.decorate(frame, referent, invocation)
    if isinstance(referent, ModuleRef):
        exported = frame.engine.names.in_module(referent.path, ir.EXPORTS)
        return call(frame, exported, invocation) if exported and referent not in exported.referents else None
    if isinstance(referent, Instance) and (
        method := frame.engine.classes.attribute(referent.of, _CALL_METHOD)
    ):
        runs = Value(referents=tuple(other for other in method.referents if isinstance(other, FunctionRef)))
        return call(frame, with_field(runs, RECEIVER, callee), invocation)
    return None


def _call_own(frame: Frame, callee: Value, function: FunctionRef, invocation: Invocation) -> Value:
    """A function of the project. A team's own models speak for it as they would for a library's."""
    if (
        callee.fields
        and (prototype := callee.fields.get(_PROTOTYPE))
        and callee.field(RECEIVER) in (None, UNKNOWN)
    ):
        return functions.construct(frame, function, prototype, invocation, callee)
    api = frame.engine.project.model_of(function, frame.catalog)
    if api and api.call and (api.call.flows or api.call.sanitizers or api.call.sinks):
        return library.apply(frame, api.call, invocation)
    result = functions.call_function(frame, function, callee, invocation)
    return library.apply(frame, api.call, invocation, result) if api and api.call else result


def _call_overrides(frame: Frame, owner: Value, name: str, invocation: Invocation, most: int) -> list[Value]:
    return [
        _call_as(frame, owner, heir, name, invocation)
        for referent in owner.referents
        if isinstance(referent, Instance) and not referent.exact
        for heir in frame.engine.classes.overrides(referent.of, name, most)
    ]


def _with_overrides(frame: Frame, result: Value, others: list[Value], owner: Value, name: str) -> Value:
    if not frame.is_live and any(
        isinstance(referent, Instance) and not referent.exact for referent in owner.referents
    ):
        # A method that only raises is abstract if anything else has its name.
        frame.is_live = len(frame.engine.program.classes_defining(name, frame.language)) > 1
    return join_all([*others, result])


def _call_namesakes(frame: Frame, owner: Value, name: str, invocation: Invocation) -> list[Value]:
    homes = frame.engine.program.classes_defining(name, frame.language)
    if len(homes) > _MOST_NAMESAKES:
        return []
    guessed = _with_guessed_arguments(frame, invocation)
    return [_call_as(frame, owner, frame.engine.classes.at(*home), name, guessed) for home in homes]


def _call_stored(frame: Frame, owner: Value, name: str, invocation: Invocation) -> list[Value]:
    """A field that is called may hold any function that the project stores in a field of its name."""
    program, names = frame.engine.program, frame.engine.names
    paths = program.files_storing(name, frame.language)
    is_row = frame.language.lists_fields and any(isinstance(key, int) for key in owner.fields or ())
    if not (paths or is_row) or any(isinstance(referent, Api | ModuleRef) for referent in owner.referents):
        return []
    stored = [names.expression(path, node) for path in paths for node in program.module(path).stored[name]]
    if not paths:
        # It is a row of a table, or a pointer that steps through the rows.
        stored = [cell := containers.any_value(owner), containers.any_value(cell)]
    distinct = {runs.referents: runs for value in stored if (runs := library.only_functions(value))}
    guessed, results = _with_guessed_arguments(frame, invocation), []
    for runs in distinct.values():
        results.append(call(frame, runs, guessed))
        frame.is_live = True
    return results


def _with_guessed_arguments(frame: Frame, invocation: Invocation) -> Invocation:
    return replace(
        invocation,
        arguments=[_guessed(frame, value) for value in invocation.arguments],
        keywords={keyword: _guessed(frame, value) for keyword, value in invocation.keywords.items()},
        places={},
    )


def _guessed(frame: Frame, value: Value) -> Value:
    return map_taints(value, lambda taint: next(iter(frame.kinds.guessed((taint,))), None))


def _call_as(frame: Frame, owner: Value, own: ClassRef, name: str, invocation: Invocation) -> Value:
    receiver = replace(owner, referents=(Instance(own),))
    method = members.read(frame, receiver, name, invocation.at)
    result = call(frame, method, replace(invocation, receiver=receiver, receiver_place=None, places={}))
    frame.is_live = True
    return result


def call_super(frame: Frame, name: str, invocation: Invocation) -> Value:
    function = frame.function
    own = function and frame.engine.classes.owner_of(FunctionRef(frame.path, function))
    if not function or not own:
        return _unresolved(frame, UNKNOWN, invocation)
    receiver = frame.evaluate(ir.Super())
    invocation.receiver = receiver
    if method := frame.engine.classes.attribute(own, name, skip=1):
        takes_one = any(isinstance(r, FunctionRef) and r.function.receiver for r in method.referents)
        result = call(frame, with_field(method, RECEIVER, receiver) if takes_one else method, invocation)
        frame.is_live = True
        return result
    if name == frame.language.constructor:
        frame.write_back(ir.Super(), _initialised_by_library(frame, own, receiver, invocation))
        return UNKNOWN
    api = frame.engine.classes.inherited(own, name)
    if api and api.call:
        return library.apply(frame, api.call, invocation)
    return _unresolved_method(frame, UNKNOWN, invocation)


def _construct(frame: Frame, own: ClassRef, invocation: Invocation) -> Value:
    instance = Value(referents=(Instance(own, exact=True),))
    constructor = frame.engine.classes.attribute(own, frame.language.constructor) or UNKNOWN
    if frame.language.is_typed:
        constructor = overloads.chosen(frame, constructor, invocation)
    for referent in constructor.referents:
        if isinstance(referent, FunctionRef):
            return functions.construct(frame, referent, instance, invocation)
    return _initialised_by_library(frame, own, instance, invocation)


def _initialised_by_library(frame: Frame, own: ClassRef, instance: Value, invocation: Invocation) -> Value:
    """With no constructor in sight, arguments go to the fields of their names, as in a data class."""
    classes = frame.engine.classes
    bases = list(classes.library_types(instance))
    if behaviour := next(filter(None, (api.call or (api.base and api.base.call) for api in bases)), None):
        made = library.apply(frame, behaviour, invocation)
        if behaviour.flows:
            return containers.updated(replace(instance, taints=made.taints), made)
    names = classes.field_names(own)
    given = dict(zip(names, invocation.arguments, strict=False)) | invocation.keywords
    validates = any(api.is_a(frame.catalog.validated) for api in bases)
    for name, value in given.items():
        enforced = (
            classes.enforced_by(classes.declared_field(own, name), frame) if validates and value.taints else 0
        )
        instance = with_field(instance, name, frame.kinds.cleaned(value, enforced) if enforced else value)
    spread = library.contents(
        frame, [value for value in (invocation.more, invocation.more_keywords) if value]
    )
    unplaced = frame.kinds.guessed(library.contents(frame, invocation.arguments[len(names) :]))
    return replace(instance, taints=merge(instance.taints, merge(spread, unplaced)))


def _unresolved(frame: Frame, callee: Value, invocation: Invocation) -> Value:
    """Code that we cannot see may return any of its arguments. One that is given only a function wraps it."""
    arguments = invocation.everything()
    if _is_tagged_template(invocation):
        return FOREIGN_OBJECT
    taints = frame.kinds.guessed(merge(callee.taints, library.contents(frame, arguments)))
    _call_back(frame, arguments, Value(taints), invocation.at)
    if taints:
        return Value(taints, (Foreign.OBJECT,))
    if arguments and any(isinstance(referent, FunctionRef) for referent in arguments[0].referents):
        return arguments[0]
    return FOREIGN_OBJECT if callee.referents else UNKNOWN


def _is_tagged_template(invocation: Invocation) -> bool:
    """A tag is handed the fixed texts apart from the values so that it can bind or escape those."""
    if len(invocation.arguments) < 2 or invocation.arguments[0].size != len(invocation.arguments):
        return False
    return all(text.text is not None for text in containers.items_of(invocation.arguments[0]) or ())


def _unresolved_method(frame: Frame, owner: Value, invocation: Invocation) -> Value:
    """An unknown method gives something of its object; that it gives back an argument is a second guess."""
    arguments = [] if _is_tagged_template(invocation) else invocation.everything()
    # Nothing says that it has to do with a field that was set on an object of no known class.
    is_opaque = owner.shape is Shape.UNKNOWN and not any(isinstance(r, Instance) for r in owner.referents)
    own = unkeyed(owner).all_taints if is_opaque else frame.content(owner)
    taints = frame.kinds.guessed(merge(own, frame.kinds.guessed(library.contents(frame, arguments))))
    _call_back(frame, arguments, Value(taints), invocation.at)
    is_foreign = any([isinstance(referent, Api | Foreign) for referent in owner.referents])
    return Value(taints, (Foreign.OBJECT,) if is_foreign else ()) if taints or is_foreign else UNKNOWN


def _call_back(frame: Frame, arguments: list[Value], passed: Value, at: ir.Span) -> None:
    for callback in arguments if passed.taints and frame.language.passes_data_to_callbacks else ():
        if runs := library.only_functions(callback):
            call(frame, runs, Invocation(at, more=passed))
            frame.is_live = True
