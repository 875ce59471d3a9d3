"""The state of one file's lowering, and the dispatch from a node's type to its handler."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from tree_sitter import Node

from contract.code import ir
from contract.code.builder import ModuleBuilder
from contract.code.languages.javascript.scopes import Scopes

if TYPE_CHECKING:
    from contract.code.languages.javascript.jumps import Breakable
    from contract.code.languages.javascript.prototypes import Prototype

Body: TypeAlias = list[ir.Statement]
ExpressionHandler: TypeAlias = "Callable[[Context, Node], ir.Expression]"
StatementHandler: TypeAlias = "Callable[[Context, Node, Body], None]"

ANONYMOUS = "<anonymous>"
FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})


@dataclass(slots=True)
class Context:
    """Handlers call back through this, so that the modules that hold them need not import each other."""

    source: bytes
    expression_handlers: Mapping[str, ExpressionHandler]
    statement_handlers: Mapping[str, StatementHandler]
    builder: ModuleBuilder = field(default_factory=ModuleBuilder)
    scopes: Scopes = field(init=False)
    # The statements round the current one that a jump can leave, and the labels waiting for a loop.
    breakables: list[Breakable] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    # What the module, or the namespace being lowered, exports. None if it has no `export`.
    exports: dict[str, ir.Expression] | None = None
    # The names that are bound to a type alone.
    types: set[str] = field(default_factory=set)
    # The functions, classes, enums and namespaces so far, which a namespace of the same name adds to.
    defined: set[str] = field(default_factory=set)
    # The constructor functions, by the id of their node.
    prototypes: dict[int, Prototype] = field(default_factory=dict)
    # The names that anonymous functions and classes take from their place, by the id of their node.
    given_names: dict[int, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.scopes = Scopes(self.builder)

    def text(self, node: Node | None) -> str:
        return "" if node is None else self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def mentions(self, node: Node, word: bytes) -> bool:
        """A quick test that saves walking most subtrees."""
        return self.source.find(word, node.start_byte, node.end_byte) >= 0

    def expression(self, node: Node | None) -> ir.Expression:
        if node is None:
            return ir.UNKNOWN
        return self.expression_handlers.get(node.type, _unmodelled)(self, node)

    def named(self, node: Node | None, name: str) -> ir.Expression:
        """Lower a value that is about to be bound to `name`."""
        if node is None:
            return ir.UNKNOWN
        kind = node.type
        if kind in FUNCTIONS or kind == "class":
            self.given_names[node.id] = name
        return self.expression_handlers.get(kind, _unmodelled)(self, node)

    def statement(self, node: Node | None, body: Body) -> None:
        if node is None:
            return
        if handler := self.statement_handlers.get(node.type):
            handler(self, node, body)
        else:
            body.append(unwrapped(self.expression(node), body))

    def branch(self, node: Node | None) -> Body:
        body: Body = []
        self.statement(node, body)
        return body

    def assign(self, target: ir.Expression, value: ir.Expression, at: ir.Span, body: Body) -> None:
        value = unwrapped(value, body)
        body.append(self.builder.assign(target, value, at))

    def stored(self, value: ir.Expression, at: ir.Span, body: Body) -> ir.Name:
        """A temporary that holds the value, so that it is evaluated once."""
        temporary = self.builder.temporary()
        self.assign(temporary, value, at, body)
        return temporary


def unwrapped(value: ir.Expression, body: Body) -> ir.Expression:
    """Move a Block's statements to `body`, where the names that they bind are seen."""
    while isinstance(value, ir.Block):
        body += value.body
        value = value.result
    return value


def parts(node: Node | None) -> list[Node]:
    """The named children, without comments."""
    return [] if node is None else [child for child in node.named_children if child.type != "comment"]


def first_part(node: Node | None) -> Node | None:
    child = node.named_child(0) if node is not None and node.named_child_count else None
    while child is not None and child.is_extra:
        child = child.next_named_sibling
    return child


def without_parentheses(node: Node | None) -> Node | None:
    while node is not None and node.type == "parenthesized_expression":
        node = first_part(node)
    return node


def _unmodelled(context: Context, node: Node) -> ir.Expression:
    return ir.Opaque([context.expression(child) for child in parts(node)])
