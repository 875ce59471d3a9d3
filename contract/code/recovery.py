"""Parse a file so that a quote or bracket left open costs a line, and tell how much is lost all the same."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Container, Sequence
from itertools import accumulate, chain, islice
from typing import NamedTuple

from tree_sitter import Node, Parser

from contract.code import ir
from contract.code.punctuation import Mending, Punctuation
from contract.code.syntax import error_lines
from contract.code.terms import terms_of

_MOST_TRIES = 16
_MOST_BYTES_TRIED = 2_000_000
_CALLS_WORTH_A_LINE = 3
# How the types of the nodes end that are lowered as usual, even beside an error.
_SOUND = ("statement", "definition", "declaration", "block", "body", "comment")


class Parsed(NamedTuple):
    root: Node
    faults: ir.Faults


def parse(parser: Parser, text: bytes, root: Node | None = None, harmless: Container[str] = ()) -> Parsed:
    """`root` is the tree of the text, if it is known. Errors in nodes of the `harmless` types are ignored."""
    root = root or parser.parse(text).root_node
    lines = error_lines(root, harmless)
    if not lines:
        return Parsed(root, ir.Faults())
    written = Punctuation(text)
    calls = written.calls()

    def doubted_in(tree: Node, mended: bytes) -> int:
        if tree.has_error and written.unclosed and Punctuation(mended).unclosed:
            return len(calls)
        blanked = sum(mended[call] != text[call] for call in calls)
        return blanked + _calls_near_errors(tree, calls, doubts_strings=bool(written.unpaired))

    mended, doubted, culprits = text, doubted_in(root, text), set()
    starts = [0, *accumulate(len(line) + 1 for line in text.split(b"\n"))]
    faulty = (Mending.of_line(text, starts[line - 1]) for line in lines)
    guesses = chain(written.mendings(), faulty if doubted >= _CALLS_WORTH_A_LINE else ())
    for mending in islice(guesses, min(_MOST_TRIES, _MOST_BYTES_TRIED // len(text))):
        if not root.has_error or not doubted:
            break
        tried = mending.applied_to(mended)
        tree = parser.parse(tried).root_node
        left = doubted_in(tree, tried)
        if left * (2 if tree.has_error else 1) < doubted:
            root, mended, doubted = tree, tried, left
            culprits.add(bisect_left(starts, mending.culprit + 1))
    lines = sorted({*culprits, *error_lines(root, harmless)})
    return Parsed(root, ir.Faults(lines, doubted, len(calls), bool(written.unclosed or written.unpaired)))


def clear_doubts(faults: ir.Faults, module: ir.Module, text: bytes) -> None:
    """No more calls are lost than the IR lacks."""
    ends = {ir.offsets(term.at)[1] for term in terms_of(module, "") if isinstance(term.node, ir.Call)}
    found = sum(text[end - 1 : end] == b")" for end in ends) + len(module.functions)
    faults.lost_calls = max(0, min(faults.lost_calls, faults.calls - found))


def _calls_near_errors(root: Node, calls: Sequence[int], *, doubts_strings: bool) -> int:
    """After a quote without a partner, strings are doubted too, since they and the code change places."""

    def calls_in(node: Node) -> int:
        return bisect_left(calls, node.end_byte) - bisect_left(calls, node.start_byte)

    doubted = 0
    pending = [(root, False)] if root.has_error else []
    while pending:
        node, is_beside_error = pending.pop()
        if "string" in node.type or (
            is_beside_error and not node.has_error and not node.type.endswith(_SOUND)
        ):
            doubted += calls_in(node)
        elif (node.has_error or doubts_strings) and calls_in(node):
            children = node.children
            has_error = node.is_error or any(child.is_error or child.is_missing for child in children)
            pending += [(child, has_error) for child in children]
            # What the parser skipped lies in no child.
            doubted += calls_in(node) - sum(map(calls_in, children)) if children or node.is_error else 0
    return doubted
