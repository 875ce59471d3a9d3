"""Tell, from names alone, which tables, records and collections a piece of code changes."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from contract.code import ir
from contract.code.graph import CodeGraph
from contract.code.pieces import Piece
from contract.code.terms import last_name, text_of

_CHANGES = re.compile(
    r"(?:bulk_|find\w*And|get_or_)?(?:save|update|upsert|insert|create|delete|destroy|remove|incr|decr|increment"
    r"|decrement|add|set|setnx|put|persist|store)(?:One|Many|All|By\w+|_\w+)?",
    re.IGNORECASE,
)
_STATEMENT = re.compile(
    r"""\b(?:insert\s+(?:or\s+\w+\s+)?into|delete\s+from|update(?=\s+\S+\s+set\b))\s+["`]?(\w+)""",
    re.IGNORECASE,
)
# What stands on the way to any state, or is part of one request's reply.
_NOT_STATE = re.compile(
    "|self|thi|cl|db|tx|prisma|object|query|filter|where|session|conn|cursor|client|repo|re|req|request|response"
    "|ctx|context|header|cookie|param|kwarg|option|data|result|error|export|module|prototype|app|router|form"
)


class Writers:
    def __init__(self, graph: CodeGraph) -> None:
        self._graph = graph
        self._written: dict[Piece, frozenset[str]] = {}

    def written_by(self, piece: Piece) -> frozenset[str]:
        """In lower case and the singular, so that `Order`, `order` and `orders` are one."""
        if piece not in self._written:
            names = (name.lower().strip("_").removesuffix("s") for name in self._names(piece))
            self._written[piece] = frozenset(name for name in names if not _NOT_STATE.fullmatch(name))
        return self._written[piece]

    def of(self, state: str) -> list[Piece]:
        return self._by_state.get(state, [])

    @cached_property
    def _by_state(self) -> dict[str, list[Piece]]:
        writers = defaultdict(list)
        for file in self._graph.files.values():
            for piece in file.pieces:
                for state in self.written_by(piece):
                    writers[state].append(piece)
        return writers

    def _names(self, piece: Piece) -> Iterator[str]:
        for term in self._graph.terms(piece):
            match term.node:
                case ir.Assign(target=ir.Member(owner=owner) | ir.Item(owner=owner)) if term.function:
                    yield from _chain(owner)
                case ir.Call(callee=ir.Member(owner=owner, name=name), arguments=arguments) if (
                    _CHANGES.fullmatch(name)
                ):
                    yield from _chain(owner)
                    for argument in arguments[:1]:
                        yield last_name(argument.callee if isinstance(argument, ir.Call) else argument)
                case ir.Constant() as constant:
                    yield from _STATEMENT.findall(text_of(constant) or "")


def _chain(node: ir.Node) -> Iterator[str]:
    """The names in `Order.objects.filter(…)`."""
    while isinstance(node, ir.Member | ir.Item | ir.Call):
        if isinstance(node, ir.Member):
            yield node.name
        node = node.callee if isinstance(node, ir.Call) else node.owner
    yield last_name(node)
