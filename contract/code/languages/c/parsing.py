"""Parse C and C++ without a preprocessor, also where a conditional cuts a statement in two."""

from __future__ import annotations

import importlib
import re

from tree_sitter import Language, Node, Parser

from contract.code import recovery
from contract.code.syntax import blank, error_lines

_CONDITIONAL = re.compile(rb"^[ \t]*+#[ \t]*+(if|el|endif)(?:\\\r?\n|[^\n])*+", re.MULTILINE)
# The brackets that a header opens and closes for C++ alone.
_LINKAGE = re.compile(
    rb'^[ \t]*+#[ \t]*+if[^\n]*__cplusplus[^\n]*+\s*+(?:extern\s*+"C"\s*+\{|\};?)'
    rb"[ \t]*+(?:/[/*][^\n]*+)?\s*+#[ \t]*+endif",
    re.MULTILINE,
)
_DISABLED = re.compile(rb"\s*#\s*if\s+0\b")


def parse(source: bytes, is_cpp: bool) -> recovery.Parsed:
    grammar = importlib.import_module("tree_sitter_cpp" if is_cpp else "tree_sitter_c")
    parser = Parser(Language(grammar.language()))
    text = source + b"\n"
    written = parser.parse(text).root_node
    if written.has_error and b"__cplusplus" in source:
        bare = _LINKAGE.sub(lambda found: blank(found[0]), text)
        if not (root := parser.parse(bare).root_node).has_error:
            text, written = bare, root
    if not written.has_error or not _CONDITIONAL.search(source):
        return recovery.parse(parser, text, written)
    flat_text = _without_conditionals(text)
    flattened = parser.parse(flat_text).root_node
    if _bytes_in_functions(flattened) <= _bytes_in_functions(written):
        return recovery.parse(parser, text, written)
    parsed = recovery.parse(parser, flat_text, flattened)
    # Flattening may drop a branch, so the file is partly parsed even if the result is clean.
    parsed.faults.lines = parsed.faults.lines or error_lines(written)
    return parsed


def _without_conditionals(source: bytes) -> bytes:
    """The branches follow each other. Of those that each open or close a bracket, the first is kept."""
    text = bytearray(source)
    # For each open conditional, whether its branch is dropped, and whether its later ones will be.
    states: list[tuple[bool, bool]] = []
    start = 0
    for directive in _CONDITIONAL.finditer(source):
        branch = source[start : directive.start()]
        first = start if any(is_dropped for is_dropped, _ in states) else directive.start()
        text[first : directive.end()] = blank(source[first : directive.end()])
        start = directive.end()
        if directive[1] == b"if":
            states.append((_DISABLED.match(directive[0]) is not None, False))
        elif states:
            was_dropped, is_settled = states.pop()
            is_settled |= not was_dropped and not _is_balanced(branch)
            states += [(is_settled, is_settled)] if directive[1] == b"el" else []
    return bytes(text)


def _is_balanced(text: bytes) -> bool:
    return text.count(b"{") == text.count(b"}") and text.count(b"(") == text.count(b")")


def _bytes_in_functions(root: Node) -> int:
    total, pending = 0, [root]
    while pending:
        node = pending.pop()
        if node.type == "function_definition":
            total += node.end_byte - node.start_byte
        else:
            pending += node.named_children
    return total
