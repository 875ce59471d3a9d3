"""Bind a function's parameters to what a call gives them."""

from __future__ import annotations

from contract.code import ir
from domains.security.surface.walk import members, typed
from domains.security.surface.walk.globals import class_of
from domains.security.surface.walk.meanings import (
    NOTHING,
    UNKNOWN,
    Meaning,
    Routine,
    holding,
)
from domains.security.surface.walk.state import Arguments, Walk
from domains.security.taint.referents import FunctionRef, Instance
from domains.security.taint.values import Value


def bind(walk: Walk, routine: Routine, definition: ir.Function, arguments: Arguments) -> None:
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
