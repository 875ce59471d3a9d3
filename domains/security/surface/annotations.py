"""Read the annotations of a class, which the IR keeps only as text, as if they were its decorators."""

from __future__ import annotations

import re

from contract.code import ir

_BODY = re.compile(rb"\b(?:class|interface|record|enum)\s")
_ANNOTATION = re.compile(rb"""@([\w.]+)(?:\([^")]*"([^"]*)")?""")


def annotations_of(definition: ir.Class, source: bytes) -> list[ir.Expression]:
    """Each with its first text, which is all that a path or a rule of access needs."""
    start, end = ir.offsets(definition.at)
    body = _BODY.search(source, start, end)
    return [
        ir.Call(
            ir.Name(match[1].decode().rpartition(".")[2], 0),
            [] if match[2] is None else [ir.Constant(match[2].decode(errors="replace"))],
            [],
            ir.span(*match.span()),
        )
        for match in _ANNOTATION.finditer(source, start, body.start() if body else start)
    ]
