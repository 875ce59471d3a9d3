"""Operators: fold them over constants, and otherwise carry taints and facts through them."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from contract.code import ir
from domains.security.taint import containers, library, text
from domains.security.taint.catalog import Api
from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.taints import Taints, merge
from domains.security.taint.values import NO_CONSTANT, UNKNOWN, Shape, Value, computed, join, tainted

_COMPARISONS: dict[str, Callable[..., Any]] = {
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda needle, haystack: needle in haystack,
}
_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "neg": operator.neg,
    "quotient": lambda top, bottom: int(top / bottom) if isinstance(top + bottom, int) else top / bottom,
}
_LARGEST_NUMBER = 2**53


def operate(frame: Frame, node: ir.Operation) -> Value:
    symbol = node.operator
    operands = [frame.evaluate(operand) for operand in node.operands]
    left = operands[0]
    if all([operand.constant is not NO_CONSTANT for operand in operands]) and (
        result := _folded(symbol, operands)
    ):
        return result
    overloads = [api.member(symbol) for api in left.referents if isinstance(api, Api)]
    if behaviour := next((api.call for api in overloads if api and api.call), None):
        return library.apply(
            frame,
            behaviour,
            Invocation(node.at, operands[1:], receiver=left, receiver_place=node.operands[0]),
        )
    result = _usual_result(frame, symbol, operands)
    api = frame.catalog.operators.members.get(symbol)
    if api and api.call and any([operand.is_tainted for operand in operands]):
        invocation = Invocation(node.at, operands, places=dict(enumerate(node.operands)))
        return library.apply(frame, api.call, invocation, result)
    return result


def _folded(symbol: str, operands: list[Value]) -> Value | None:
    constants: list[Any] = [operand.constant for operand in operands]
    try:
        if symbol == "slice":
            return computed(constants[0][constants[1] : constants[2]], operands)
        # Languages disagree on comparing different types, and on dividing.
        if symbol in _COMPARISONS and (None in constants or type(constants[0]) is type(constants[1])):
            return computed(_COMPARISONS[symbol](*constants), operands)
        if symbol in _ARITHMETIC and not any(isinstance(constant, str) for constant in constants):
            number = sum(constants) if symbol == "+" else _ARITHMETIC[symbol](*constants)
            return computed(number, operands) if abs(number) < _LARGEST_NUMBER else None
    except (TypeError, ZeroDivisionError):
        pass
    return None


def _usual_result(frame: Frame, symbol: str, operands: list[Value]) -> Value:
    left = operands[0]
    if symbol == "==" and isinstance(other := operands[1].constant, bool | None):
        # `match is None` and `ok == False` say what `not match` and `not ok` do.
        facts = (left.if_true, left.if_false) if other else (left.if_false, left.if_true)
        return Value(if_true=facts[0], if_false=facts[1])
    if symbol == "==" and operands[1].constant == 0:
        return Value(if_true=left.if_false, if_false=left.if_true)
    if symbol in _COMPARISONS or symbol in ("typeof", "instanceof", "delete"):
        return UNKNOWN
    if symbol == "+":
        return _added(frame, operands)
    if symbol == "%" and not isinstance(left.constant, int):
        return text.percent_format(frame, left, operands[1])
    if symbol == "|":
        is_mapping = Shape.MAPPING in (left.shape, operands[1].shape)
        return containers.updated(left, operands[1]) if is_mapping else _either(left, operands[1])
    if symbol in ("result", "found"):
        return _one_result(left, operands[1].key or 0, is_last=bool(operands[2].constant))
    if symbol == "keys":
        return containers.sequence_of(containers.any_key(left))
    if symbol == "slice":
        return _sliced(left, *operands[1:])
    taints: Taints = ()
    for operand in operands:
        taints = merge(taints, frame.content(operand))
    return tainted(taints)


def _one_result(whole: Value, position: int | str, is_last: bool) -> Value:
    """One of a call's several results. A library's call has one value, and then what says how it went."""
    if results := whole.field("%results"):
        one = containers.at_key(results, position)
        return replace(one, if_true=whole.if_true, if_false=whole.if_false) if is_last else one
    return Value(if_true=whole.if_true, if_false=whole.if_false) if is_last else whole


def _either(left: Value, right: Value) -> Value:
    """A union of types, sets or flags, which is neither of them exactly."""
    return replace(join(left, right), constant=NO_CONSTANT, texts=(), size=None)


def _added(frame: Frame, operands: list[Value]) -> Value:
    if not any(operand.shape is Shape.SEQUENCE for operand in operands):
        return text.concatenate(frame, operands)
    result = containers.sequence([])
    for operand in operands:
        result = containers.extended(result, operand)
    return result


def _sliced(whole: Value, start: Value, stop: Value) -> Value:
    items = containers.items_of(whole)
    if items is not None and isinstance(start.constant, int | None) and isinstance(stop.constant, int | None):
        return containers.sequence(items[start.constant : stop.constant])
    return containers.unordered(
        Value(whole.taints, whole.referents, shape=whole.shape, fields=whole.fields, rest=whole.rest)
    )
