"""Lower SQL that names a mapper method's arguments, as MyBatis has it in annotations and in XML.

`${name}` is pasted into the text and `#{name}` is bound. A statement is a call of `%runs` with its text and
the bound values, and each pasted value is a call of `%pastes` with the text that ends in it, and its name.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Final

from contract.code import ir

PLACEHOLDER: Final = re.compile(rb"([$#])\{\s*([\w.]*)[^{}]*\}")

_LIBRARY = ir.Import("org.apache.ibatis")
_LONGEST_LEAD = 200


def arguments_function(method: str) -> str:
    """The name of the interface's function that maps a method's arguments to their names."""
    return f"%arguments {method}"


def member(owner: ir.Expression, dotted: str, at: ir.Span) -> ir.Expression:
    for step in filter(None, dotted.split(".")):
        owner = ir.Member(owner, step, at)
    return owner


def lower_statement(
    pieces: Iterable[tuple[bytes, ir.Span]], value_of: Callable[[str, ir.Span], ir.Expression], at: ir.Span
) -> Iterator[ir.Statement]:
    """`pieces` are the statement's texts, each with its place."""
    texts, bound, lead = [], [], ""
    for piece, extent in pieces:
        position, start = 0, ir.offsets(extent)[0]
        for found in PLACEHOLDER.finditer(piece):
            place = ir.span(start + found.start(), start + found.end()) if start else at
            value = value_of(found[2].decode(), place)
            texts.append(piece[position : found.start()].decode(errors="replace"))
            lead = (lead + texts[-1])[-_LONGEST_LEAD:]
            if found[1] == b"$":
                text = ir.Interpolation([ir.Constant(lead), value], place)
                yield ir.Call(
                    ir.Member(_LIBRARY, "%pastes", place), [text, ir.Constant(found[2].decode())], [], place
                )
            texts.append("?")
            bound.append(value)
            position, lead = found.end(), f"{lead}?"
        texts.append(piece[position:].decode(errors="replace"))
        lead = (lead + texts[-1])[-_LONGEST_LEAD:]
    yield ir.Return(
        ir.Call(ir.Member(_LIBRARY, "%runs", at), [ir.Constant("".join(texts)), *bound], [], at), at
    )
