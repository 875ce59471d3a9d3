"""Use the declared types of parameters to tell which function is meant."""

from __future__ import annotations

from msgspec.structs import replace

from contract.code import ir
from domains.security.taint.catalog import Api
from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.referents import ClassRef, FunctionRef, Instance, Referent
from domains.security.taint.values import Value

_FEW = 2


def chosen(frame: Frame, callee: Value, invocation: Invocation) -> Value:
    """The callee, less the functions that cannot take these arguments."""
    functions = [referent for referent in callee.referents if isinstance(referent, FunctionRef)]
    if not functions or invocation.more or invocation.keywords:
        return callee
    fitting = _of_arity(functions, invocation) or _inherited(frame, functions[0], invocation) or functions
    if len(fitting) > 1:
        scores = [_matching_types(frame, function, invocation) for function in fitting]
        fitting = [function for function, score in zip(fitting, scores, strict=True) if score == max(scores)]
    if len(fitting) > _FEW and not any(value.is_tainted for value in invocation.arguments):
        # They differ in the type of a value that is of no note, and each is followed by itself too.
        fitting = fitting[:1]
    if fitting == functions:
        return callee
    others = [referent for referent in callee.referents if not isinstance(referent, FunctionRef)]
    return replace(callee, referents=(*fitting, *others))


def takes(frame: Frame, function: FunctionRef, types: list[str]) -> bool:
    """Whether it has a parameter of each of these types."""
    declared = [api for parameter in _given(function) for api in _declared(frame, function, parameter)]
    return all(
        any(isinstance(api, Api) and api.is_a(frame.catalog.api(name)) for api in declared) for name in types
    )


def _given(function: FunctionRef) -> list[ir.Parameter]:
    return function.function.parameters[bool(function.function.receiver) :]


def _declared(frame: Frame, function: FunctionRef, parameter: ir.Parameter) -> tuple[Referent, ...]:
    annotation = parameter.annotation
    return frame.engine.names.declared(function.path, annotation).referents if annotation else ()


def _of_arity(functions: list[FunctionRef], invocation: Invocation) -> list[FunctionRef]:
    def fits(parameters: list[ir.Parameter]) -> bool:
        single = [parameter for parameter in parameters if parameter.collects is ir.Collects.ONE]
        most = len(single) if len(single) == len(parameters) else len(invocation.arguments)
        return sum(parameter.default is None for parameter in single) <= len(invocation.arguments) <= most

    return [function for function in functions if fits(_given(function))]


def _inherited(frame: Frame, function: FunctionRef, invocation: Invocation) -> list[FunctionRef]:
    classes, name = frame.engine.classes, function.function.name
    own = classes.owner_of(function)
    for skip in range(1, len(classes.lineage(own))) if own and name != frame.language.constructor else ():
        assert own is not None
        above = classes.attribute(own, name, skip)
        functions = [other for other in above.referents if isinstance(other, FunctionRef)] if above else []
        if fitting := _of_arity(functions, invocation):
            return fitting
    return []


def _matching_types(frame: Frame, function: FunctionRef, invocation: Invocation) -> int:
    """Counts the arguments that are of their parameter's type, less the texts that are given one."""
    score = 0
    for parameter, argument in zip(_given(function), invocation.arguments, strict=False):
        declared = _declared(frame, function, parameter)
        actual = [
            Instance(other.of) if isinstance(other, Instance) else other for other in argument.referents
        ]
        above = [
            Instance(ancestor)
            for other in actual
            if isinstance(other, Instance)
            for ancestor in frame.engine.classes.lineage(other.of)
            if isinstance(ancestor, ClassRef)
        ]
        score += any(isinstance(other, Api | Instance) and other in actual for other in declared)
        score += any(other in above for other in declared)
        score -= bool(declared and (argument.texts or argument.text is not None))
        score -= (
            not actual and _is_sent_text(frame, argument) and any(isinstance(r, Instance) for r in declared)
        )
    return score


def _is_sent_text(frame: Frame, value: Value) -> bool:
    """Whether it is input that is known to hold no object."""
    structure = frame.kinds.masks["structure"]
    return any(taint.label == "input" and not taint.live & structure for taint in value.taints)
