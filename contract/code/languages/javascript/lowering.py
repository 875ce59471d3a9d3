"""Lower one file, with the handlers of every part of the language."""

from __future__ import annotations

import posixpath

from contract.code import ir
from contract.code.languages.javascript import (
    assignments,
    definitions,
    embedded,
    expressions,
    grammar,
    jsx,
    jumps,
    literals,
    modules,
    statements,
    switches,
    typescript,
)
from contract.code.languages.javascript.context import Context
from contract.selection.languages import language_of

_EXPRESSIONS = (
    assignments.EXPRESSIONS
    | definitions.EXPRESSIONS
    | expressions.EXPRESSIONS
    | jsx.EXPRESSIONS
    | literals.EXPRESSIONS
    | statements.EXPRESSIONS
    | typescript.EXPRESSIONS
)
_STATEMENTS = (
    assignments.STATEMENTS
    | definitions.STATEMENTS
    | jumps.STATEMENTS
    | modules.STATEMENTS
    | statements.STATEMENTS
    | switches.STATEMENTS
)


def lower(path: str, source: bytes) -> tuple[ir.Outline, ir.Module]:
    suffix = posixpath.splitext(path)[1].lower()
    if suffix in embedded.SUFFIXES or language_of(path) == "template":
        source, dialect = embedded.scripts_of(suffix, source)
    else:
        dialect = grammar.dialect_of(suffix, source)
    root, faults = grammar.parse(source, dialect)
    context = Context(source, _EXPRESSIONS, _STATEMENTS)
    return context.builder.finish(modules.lower_module(context, root), faults)
