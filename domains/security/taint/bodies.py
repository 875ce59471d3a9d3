"""Summarise a function by following its body in one context."""

from __future__ import annotations

import functools
import operator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from contract.code import ir
from domains.security.taint import containers, entries, functions
from domains.security.taint.contexts import Context, values_of
from domains.security.taint.referents import FunctionRef, Instance
from domains.security.taint.statements import Exit, Interpreter
from domains.security.taint.strain import ANY, AT_START, GLANCE, is_request
from domains.security.taint.summaries import Proof, Summary
from domains.security.taint.types import typed
from domains.security.taint.values import CHECKED, NOTHING, UNKNOWN, Fact, Shape, Value, join_all, unkeyed

if TYPE_CHECKING:
    from domains.security.taint.engine import Engine


def summarise(
    engine: Engine, function: FunctionRef, context: Context, strain: int, ambient: tuple[str, ...]
) -> Summary:
    definition = function.function
    frame = engine.frame(function.path, definition)
    frame.strain = strain
    names = [parameter.name for parameter in definition.parameters] + definition.captured
    frame.variables.update(zip([*names, *ambient], values_of(context), strict=True))
    _give_declared_types(frame, function)
    watched = _watch(frame, names)
    objects = _tainted_objects(frame, names) if frame.language.is_typed else {}

    frame.execute(engine.program.body_of(function.path, definition))
    if frame.is_live:
        frame.exits.append(Exit(NOTHING, frame.variables.copy()))
    endings = [ending.variables for ending in frame.exits]
    if frame.uncalled and strain < GLANCE:
        frame.rejoin([variables.copy() for variables in endings] or [frame.variables])
        follow_uncalled(frame)
        endings = [frame.variables]
    proofs = {index: _proof(frame, index) for index in watched} if frame.exits else {}
    for index, given in objects.items() if frame.exits else ():
        if fields := _proofs_of_fields(frame, names[index], given):
            proofs[index] = proofs.get(index, Proof(0, 0, 0))._replace(fields=fields)
    changes = {
        index: join_all([variables.get(name, UNKNOWN) for variables in endings])
        for index, name in enumerate(names)
        if name in frame.altered
        and frame.exits
        and (index >= len(definition.parameters) or not frame.is_rebound(name))
    }
    set_globals = {
        name: join_all([variables.get(name, UNKNOWN) for variables in endings])
        for name in frame.altered.intersection(frame.module.rebound).difference(names)
    }
    result = join_all([ending.value for ending in frame.exits])
    if frame.yielded:
        # A generator runs only when it is looped over, and a context manager stands for what it yields.
        result = replace(containers.sequence_of(frame.yielded), referents=frame.yielded.referents)
    return Summary(
        replace(result, views=(), if_true=(), if_false=()),
        tuple(frame.hits.values()),
        changes,
        {index: proof for index, proof in proofs.items() if any(proof)},
        returns=bool(frame.exits or frame.yielded),
        set_globals=set_globals,
        cost=frame.cost,
        holds_under=frame.holds_under & ANY if strain < GLANCE else 0,
    )


def follow_uncalled(frame: Interpreter) -> None:
    """Inner functions that were only handed on will be called by someone, with the variables as they end."""
    while frame.uncalled:
        inner, made = frame.uncalled.popitem()
        function, closure = FunctionRef(frame.path, inner), functions.closure(frame, inner, made)
        if frame.function and not frame.function.nested and not _is_telling(frame, function, closure):
            # Nothing of it hangs on the caller, so it is left for when the outer function is the start.
            frame.holds_under &= ANY & ~AT_START if frame.strain else AT_START
            if frame.strain:
                continue
        entries.call_unprompted(frame, function, closure)


def _is_telling(frame: Interpreter, function: FunctionRef, closure: Value) -> bool:
    return (
        closure.is_tainted or _holds_request(closure) or entries.convention_for(frame, function) is not None
    )


def _holds_request(value: Value) -> bool:
    return is_request(value) or any(map(_holds_request, (value.fields or {}).values()))


def _give_declared_types(frame: Interpreter, function: FunctionRef) -> None:
    for parameter in function.function.parameters:
        if parameter.annotation and parameter.collects <= ir.Collects.KEYWORD:
            declared = frame.engine.names.declared(function.path, parameter.annotation)
            frame.variables[parameter.name] = typed(frame.variables[parameter.name], declared)


def _watch(frame: Interpreter, names: list[str]) -> list[int]:
    """Watch the checks on the arguments that are tainted, and return their positions."""
    watched = [index for index, name in enumerate(names) if _is_checkable(frame.variables[name])]
    for index in watched:
        # A copy that is never rebound shows, at each exit, what the body has proved about the argument.
        value, witness = frame.variables[names[index]], _witness(index)
        frame.variables[witness] = Value(value.all_taints)
        view = Fact((witness, frame.stamp(witness)), frame.kinds.injection)
        frame.variables[names[index]] = replace(value, views=(view,))
    return watched


def _is_checkable(value: Value) -> bool:
    return bool(value.taints or (value.inner and value.shape is Shape.SEQUENCE))


def _witness(index: int) -> str:
    return f"%argument {index}"


def _proof(frame: Interpreter, index: int) -> Proof:
    witness, injection = _witness(index), frame.kinds.injection
    proved = {True: injection, False: injection}
    viewed = injection
    for ending in frame.exits:
        for outcome in proved:
            if frame.branch(ending.variables, _verdict(ending), outcome):
                proved[outcome] &= ~_live(frame.variables[witness])
        if ending.value.truth is not False:
            viewed &= functools.reduce(
                operator.or_, (view.cleans for view in ending.value.views if view.access[0] == witness), 0
            )
    return Proof(proved[True], proved[False], viewed)


def _verdict(ending: Exit) -> Value:
    """Of several results, the last says how it went."""
    several = ending.value.field("%results")
    return containers.at_key(several, -1) if several else ending.value


def _live(value: Value) -> int:
    return functools.reduce(operator.or_, (taint.live for taint in value.all_taints), 0)


def _tainted_objects(frame: Interpreter, names: list[str]) -> dict[int, Value]:
    return {
        index: value
        for index, name in enumerate(names)
        if (value := frame.variables[name]).is_tainted
        and any(isinstance(referent, Instance) for referent in value.referents)
    }


def _proofs_of_fields(frame: Interpreter, name: str, given: Value) -> tuple[tuple[str, int, int], ...]:
    """What a function such as `validate` has proved about the fields of an object that it left as it was."""
    if frame.is_rebound(name) or name in frame.altered:
        return ()
    ends = [
        (outcome, frame.variables[name])
        for ending in frame.exits
        for outcome in (True, False)
        if frame.branch(ending.variables, _verdict(ending), outcome)
    ]

    def live(owner: Value, key: str) -> int:
        return _live(owner.field(CHECKED + key) or owner.field(key) or unkeyed(owner))

    proofs = []
    for key in sorted({str(key).removeprefix(CHECKED) for _, end in ends for key in end.fields or ()}):
        proved = dict.fromkeys((True, False), live(given, key) & frame.kinds.injection)
        for outcome, end in ends:
            proved[outcome] &= ~live(end, key)
        if any(proved[outcome] for outcome, _ in ends):
            proofs.append((key, proved[True], proved[False]))
    return tuple(proofs)
