"""Lower a `match` statement to tests and assignments."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.python.expressions import ExpressionLowering, parts_of
from contract.code.syntax import span_of

_LITERALS = frozenset({"string", "concatenated_string", "integer", "float", "true", "false", "none"})


def lower_match(
    lowering: ExpressionLowering, node: Node, block: Callable[[Node | None], list[ir.Statement]]
) -> list[ir.Statement]:
    subjects = [lowering.expression(part) for part in node.children_by_field_name("subject")]
    subject = lowering.builder.temporary()
    body: list[ir.Statement] = [
        ir.Assign(subject, subjects[0] if len(subjects) == 1 else ir.Sequence(subjects), 0)
    ]
    otherwise = body
    for case in parts_of(node.child_by_field_name("body") or node):
        patterns = [part for part in parts_of(case) if part.type == "case_pattern"]
        test = _test(lowering, patterns[0], subject) if len(patterns) == 1 else ir.UNKNOWN
        if guard := case.child_by_field_name("guard"):
            test = ir.Logical(True, test, lowering.expression(guard.named_child(0)))
        for name in (name for pattern in patterns for name in _captures(pattern)):
            otherwise.append(ir.Assign(lowering.target(name), ir.Opaque([subject]), span_of(name)))
        branch = ir.If(test, block(case.child_by_field_name("consequence")), [])
        otherwise.append(branch)
        otherwise = branch.otherwise
    return body


def _test(lowering: ExpressionLowering, pattern: Node, subject: ir.Name) -> ir.Expression:
    parts = parts_of(pattern)
    if pattern.type in _LITERALS:
        return ir.Operation("==", [subject, lowering.expression(pattern)], span_of(pattern))
    if pattern.type == "dotted_name":
        # A plain name matches anything; a dotted one is a constant whose value we leave unknown.
        is_capture = len(parts) == 1
        return (
            ir.Constant(True) if is_capture else ir.Operation("==", [subject, ir.UNKNOWN], span_of(pattern))
        )
    if pattern.type not in ("case_pattern", "union_pattern") or any(c.type == "-" for c in pattern.children):
        return ir.UNKNOWN
    tests = [_test(lowering, part, subject) for part in parts]
    if any(child.type == "_" for child in pattern.children) or not tests:
        return ir.Constant(True)
    return functools.reduce(lambda left, right: ir.Logical(False, left, right), tests)


def _captures(pattern: Node) -> Iterator[Node]:
    parts = parts_of(pattern)
    if pattern.type in ("class_pattern", "keyword_pattern"):
        parts = parts[1:]
    if pattern.type == "identifier":
        yield pattern
    elif pattern.type not in _LITERALS and not (pattern.type == "dotted_name" and len(parts) > 1):
        for part in parts:
            yield from _captures(part)
