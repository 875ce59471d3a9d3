"""What every lowering needs from a tree-sitter tree."""

from __future__ import annotations

from collections.abc import Container

from tree_sitter import Node

from contract.code import ir

_MOST_ERROR_LINES = 5
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


def span_of(node: Node) -> ir.Span:
    return ir.span(node.start_byte, node.end_byte)


def error_lines(root: Node, harmless: Container[str] = ()) -> list[int]:
    """The first few lines at which the parser had to recover, outside nodes of the `harmless` types."""
    lines: set[int] = set()
    pending = [root] if root.has_error else []
    while pending and len(lines) < _MOST_ERROR_LINES:
        node = pending.pop()
        faulty = [child for child in node.children if child.has_error]
        if node.is_error or not faulty:
            lines.add(node.start_point.row + 1)
        pending += [child for child in reversed(faulty) if child.type not in harmless]
    return sorted(lines)


def blank(text: bytes) -> bytes:
    """Spaces of the same length, on the same lines."""
    return text.translate(_BLANKS)


def number(text: str) -> ir.Expression:
    """A numeric literal, or an unknown value for one too large or strange to fold."""
    try:
        value = int(text, 0)
    except ValueError:
        try:
            return ir.Constant(float(text))
        except ValueError:
            return ir.UNKNOWN
    return ir.Constant(value) if value.bit_length() < 63 else ir.UNKNOWN
