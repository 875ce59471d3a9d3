"""Parse a file with the one grammar that it needs."""

from __future__ import annotations

import functools
import re
from typing import Literal, TypeAlias

from tree_sitter import Language, Node, Parser

from contract.code import recovery
from contract.code.syntax import blank

Dialect: TypeAlias = Literal["javascript", "typescript", "tsx"]

_LONGEST_TYPE_ARGUMENTS = 2000
_LONGEST_HEADER = 2000
_ANGLE = re.compile(rb"<|>(?!=)")
# A generic call signature that only a line break parts from the member before it.
_UNSEPARATED_SIGNATURE = re.compile(rb"(?<![=(,;:|&?\r])(\r?\n[ \t]*)[ \t](?=<(?:\w[^\n]*>\(|\r?\n))")


def dialect_of(suffix: str, source: bytes) -> Dialect:
    if suffix in {".ts", ".mts", ".cts"}:
        return "typescript"
    # Flow's annotations are near enough to TypeScript's.
    return "tsx" if suffix == ".tsx" or b"@flow" in source[:_LONGEST_HEADER] else "javascript"


def parse(source: bytes, dialect: Dialect) -> recovery.Parsed:
    parser = Parser(_grammar(dialect))
    root = parser.parse(source).root_node
    if dialect == "javascript":
        return recovery.parse(parser, source, root)
    if misread := _type_arguments_of_tags(source, root):
        mended = bytearray(source)
        for start, end in misread:
            mended[start:end] = blank(source[start:end])
        source = bytes(mended)
        root = parser.parse(source).root_node
    if root.has_error and (reworded := _reworded(source)) != source:
        return recovery.parse(parser, reworded)
    return recovery.parse(parser, source, root)


def _reworded(source: bytes) -> bytes:
    """Valid TypeScript that the grammar rejects, put in a way of the same length that it accepts."""
    return _UNSEPARATED_SIGNATURE.sub(rb"\1;", source.replace(b"export type *", b"export      *"))


@functools.cache
def _grammar(dialect: Dialect) -> Language:
    if dialect == "javascript":
        import tree_sitter_javascript

        return Language(tree_sitter_javascript.language())
    import tree_sitter_typescript as typescript

    return Language(typescript.language_tsx() if dialect == "tsx" else typescript.language_typescript())


def _type_arguments_of_tags(source: bytes, root: Node) -> list[tuple[int, int]]:
    """The grammar reads sql<Row>`...` as two comparisons, which would hide the tag."""
    ranges = []
    for match in re.finditer(rb"(?<!=)>`", source):
        end = match.start() + 1
        token = root.descendant_for_byte_range(end - 1, end)
        if token is None or token.type != ">" or (token.parent and token.parent.type.startswith("jsx")):
            continue
        earliest = max(0, end - _LONGEST_TYPE_ARGUMENTS, source.rfind(b"`", 0, end))
        depth = 0
        # Read backwards, the arrow of a function type is ">=".
        for angle in _ANGLE.finditer(source[earliest:end][::-1]):
            depth += 1 if angle[0] == b">" else -1
            if depth == 0:
                ranges.append((end - angle.end(), end))
                break
    return ranges
