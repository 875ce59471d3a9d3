"""Change a file's layout, comments, quotes and line ends.

The queries mark each `statement`, `comment`, `string` and list of `arguments`. Inside a `verbatim` node,
such as a string with placeholders, nothing changes.
"""

import re
from collections.abc import Iterator

from tree_sitter import Node

from contract.bench.corpus import Files
from contract.bench.rewriting.syntax import Edit, Syntax, apply_edits, innermost, parse
from contract.decoding import UTF16_MARKS

REMARK = b" This line says nothing."

_PLAIN_STRING = re.compile(rb"""(["'])[^"'\\\n]*\1""")
_SWAPPED_QUOTES = bytes.maketrans(b"\"'", b"'\"")
# What a tool reads, and so is no mere comment.
_DIRECTIVE = re.compile(rb"^#!|coding[:=]|@|^///|^//go:")
_MUST_COME_FIRST = (b"#!", b"<?", b"---", b"\xef\xbb\xbf")


def restyle(files: Files) -> Files:
    return {path: apply_edits(source, _edits(path, source)) for path, source in files.items()}


def restyled_lines(path: str, source: bytes, line: int) -> range:
    """The lines over which `restyle` spreads what stood on one."""
    edits = _edits(path, source)
    *before, own = source.splitlines(keepends=True)[:line]
    start = sum(map(len, before))

    def line_at(offset: int) -> int:
        earlier = (edit for edit in edits if edit.end <= offset)
        return len((apply_edits(source[:offset], earlier) + b".").splitlines())

    return range(line_at(start), line_at(start + len(own.rstrip(b"\r\n"))) + 1)


def without_comments(path: str, source: bytes) -> bytes:
    comments = syntax.roles["comment"] if (syntax := parse(path, source)) else ()
    return apply_edits(source, (Edit(node.start_byte, node.end_byte, b"") for node in comments))


def _edits(path: str, source: bytes) -> list[Edit]:
    if syntax := parse(path, source):
        return [edit for node, edit in _code_edits(syntax) if not innermost(node, syntax.roles["verbatim"])]
    if b"\0" in source or source.startswith(UTF16_MARKS):
        return []
    line_ends = [Edit(end.start(), end.end(), b"\r\n") for end in re.finditer(rb"(?<!\r)\n", source)]
    return line_ends if source.startswith(_MUST_COME_FIRST) else [Edit(0, 0, b"\r\n"), *line_ends]


def _code_edits(syntax: Syntax) -> Iterator[tuple[Node, Edit]]:
    roles, source = syntax.roles, syntax.source
    for node in roles["statement"] - roles["comment"]:
        start = source.rfind(b"\n", 0, node.start_byte) + 1
        indent = source[start : node.start_byte]
        if not indent.strip() and not syntax.text(node).startswith(_MUST_COME_FIRST):
            yield node, Edit(start, start, b"\n" + indent + syntax.comment_mark + REMARK + b"\n")
    for node in roles["comment"]:
        if (text := syntax.text(node)).startswith(syntax.comment_mark) and not _DIRECTIVE.search(text):
            yield node, Edit(node.start_byte, node.end_byte, syntax.comment_mark + REMARK)
    for node in roles["string"]:
        if _PLAIN_STRING.fullmatch(text := syntax.text(node)):
            yield node, Edit(node.start_byte, node.end_byte, text.translate(_SWAPPED_QUOTES))
    for node in roles["arguments"]:
        if node.named_child_count:
            yield node, Edit(node.start_byte + 1, node.start_byte + 1, b"\n" + b" " * 12)
            yield node, Edit(node.end_byte - 1, node.end_byte - 1, b" ")
