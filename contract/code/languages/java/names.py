"""Tell what a name means in Java: a member of a class round it, an import, or a type of some package."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.c_family.definitions import Definitions
from contract.code.languages.c_family.expressions import either, first, of_type, parts, typed
from contract.code.syntax import span_of

# Types that say nothing of use about a value.
_PLAIN = frozenset({"var", "void", "char", "byte", "String", "Object", "CharSequence", "Map", "HashMap"})
_CONTAINERS = frozenset({"List", "ArrayList", "Set", "Collection", "Iterable", "Optional", "Stream"})
_TYPE_ARGUMENTS = re.compile(r"<.*>|@\w+|\s", re.DOTALL)
# A package is told from a chain of fields by convention: several small words, and then a capital.
_QUALIFIED = re.compile(r"((?:[a-z][a-z0-9_]*\.)+[a-z][a-z0-9_]*)\.([A-Z][\w.$]*)")


@dataclass(slots=True)
class Enclosing:
    """A class that is being lowered. Its members map to whether they are static."""

    reference: ir.Expression
    inherits: bool
    # How many functions are round it.
    depth: int
    fields: dict[str, bool] = field(default_factory=dict)
    methods: dict[str, bool] = field(default_factory=dict)


class Names(Definitions):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.package = ""
        self.classes: list[Enclosing] = []
        # Fields that share a name with a method. The IR has one namespace, so they get a `$`.
        self.clashing: set[str] = set()
        self._imported: dict[str, str] = {}
        self._opened_classes: list[str] = []

    def field_name(self, name: str) -> str:
        return f"{name}$" if name in self.clashing else name

    def qualified(self, dotted: str, at: ir.Span) -> ir.Expression:
        steps = dotted.split(".")
        start = next((index for index, step in enumerate(steps) if step[:1].isupper()), len(steps) - 1)
        value = ir.Import(".".join(steps[:start])) if start else self.type_named(steps[0], at)
        for step in steps[start or 1 :]:
            value = ir.Member(value, step, at)
        return value

    def in_package(self, node: Node) -> ir.Expression | None:
        """A chain of names that starts with a package."""
        found = (
            _QUALIFIED.fullmatch("".join(self.text(node).split()))
            if node.end_byte - node.start_byte < 400
            else None
        )
        root = found[1].partition(".")[0] if found else ""
        if not found or self.scopes.find(root) or any(root in outer.fields for outer in self.classes):
            return None
        self.builder.import_module(found[1])
        return self.qualified(found[0], span_of(node))

    def type_named(self, name: str, at: ir.Span) -> ir.Expression:
        if variable := self.scopes.find(name):
            return self.builder.use(variable.name, at)
        for outer in reversed(self.classes):
            if name in outer.fields:
                return ir.Member(outer.reference, name, at)
        return self.qualified(self._imported[name], at) if name in self._imported else ir.Name(name, at)

    def type_of(self, node: Node | None) -> ir.Expression:
        return self.qualified(_TYPE_ARGUMENTS.sub("", self.text(node)), span_of(node) if node else 0)

    def annotation(self, node: Node | None) -> ir.Expression | None:
        """A declared type. That of an array or a collection is a Sequence of its element's."""
        name = _TYPE_ARGUMENTS.sub("", self.text(node)).rpartition(".")[2]
        if node is None or name in _PLAIN:
            return None
        if node.type == "array_type":
            element = self.annotation(node.child_by_field_name("element"))
        elif name in _CONTAINERS:
            element = self.annotation(first(next(iter(of_type(node, "type_arguments")), None)))
        else:
            return None if node.type == "wildcard" else self.type_of(node)
        return element and ir.Sequence([element])

    def free_name(self, name: str, at: ir.Span) -> ir.Expression:
        for outer in reversed(self.classes):
            if name in outer.fields:
                if outer is self.classes[-1] and self.scopes.depth == outer.depth:
                    return ir.Name(self.field_name(name), at)
                return ir.Member(self._owner(outer, outer.fields[name], at), self.field_name(name), at)
        if name in self._imported or (name[:1].isupper() and not name.isupper()):
            return self.type_named(name, at)
        guesses = self._out_of_sight(name, at)
        # A name in capitals may be a constant or a type.
        return either([*guesses, ir.Name(name, at)] if name.isupper() else guesses or [ir.Name(name, at)])

    def method_named(self, name: str, at: ir.Span) -> ir.Expression:
        for outer in reversed(self.classes):
            if name in outer.methods:
                return ir.Member(self._owner(outer, outer.methods[name], at), name, at)
        if name in self._imported:
            return self.qualified(self._imported[name], at)
        return either(self._out_of_sight(name, at) or [ir.Member(self.read("this", at), name, at)])

    def _out_of_sight(self, name: str, at: ir.Span) -> list[ir.Expression]:
        """The member of each class that is inherited from, or whose static members are all imported."""
        owners = [self._owner(outer, False, at) for outer in self.classes if outer.inherits]
        owners += [self.qualified(opened, at) for opened in self._opened_classes]
        return [ir.Member(owner, name, at) for owner in owners]

    def _owner(self, outer: Enclosing, is_static: bool, at: ir.Span) -> ir.Expression:
        this = self.scopes.find("this")
        if is_static:
            return outer.reference
        if this and this.depth == outer.depth + 1 and outer is self.classes[-1]:
            return self.builder.use(this.name, at)
        return typed(ir.UNKNOWN, outer.reference)

    def on_package_declaration(self, node: Node) -> None:
        self.package = "".join(self.text(parts(node)[-1]).split())

    def on_import_declaration(self, node: Node) -> None:
        dotted = "".join(self.text(first(node)).split())
        package, _, name = dotted.rpartition(".")
        if not of_type(node, "asterisk"):
            if package:
                self._imported[name] = dotted
                self.builder.import_module(package, name)
        elif name[:1].isupper():
            self._opened_classes.append(dotted)
        else:
            self.builder.import_everything(dotted)
