"""Lower Go's imports, types and functions. A type is a class whose bases are those that it embeds."""

from __future__ import annotations

import functools
import re

import tree_sitter_go
from tree_sitter import Language, Node, Parser

from contract.code import ir, recovery
from contract.code.languages.c_family.definitions import ANONYMOUS
from contract.code.languages.c_family.expressions import first, of_type, parts, typed
from contract.code.languages.go.resolver import OWN_PACKAGE, without_version
from contract.code.languages.go.statements import Result, Statements
from contract.code.syntax import span_of

_GRAMMAR = Language(tree_sitter_go.language())
_AFFIXES = re.compile(r"^go-|[-.]go$")
_NEW_OF_VALUE = re.compile(rb"\bnew\((?![\[*]|(?:map|struct|chan|func)\b)")
_TYPE_NAME = re.compile(r"\w+")


def lower_go(source: bytes) -> tuple[ir.Outline, ir.Module]:
    # The grammar wants a line break after the last declaration.
    parser, text = Parser(_GRAMMAR), source + b"\n"
    root = parser.parse(text).root_node
    if not root.has_error:
        return _Declarations(source).file(root, ir.Faults())
    # It also predates `new(value)`, which it can read as any other call. Names are read from `source`.
    return _Declarations(source).file(*recovery.parse(parser, _NEW_OF_VALUE.sub(b"neW(", text)))


class _Declarations(Statements):
    def file(self, root: Node, faults: ir.Faults) -> tuple[ir.Outline, ir.Module]:
        self.builder.import_everything(OWN_PACKAGE)
        methods: dict[str, list[Node]] = {}
        functions = of_type(root, "function_declaration")
        self.statements(
            [node for node in parts(root) if node.type not in ("function_declaration", "method_declaration")]
        )
        bound: set[str] = set()
        for node in functions:
            self.bind(self.text_of(node, "name"), self.on_func_literal(node), span_of(node), bound)
        for node in of_type(root, "method_declaration"):
            receiver = first(node.child_by_field_name("receiver"))
            if name := _TYPE_NAME.search(self.text_of(receiver or node, "type")):
                methods.setdefault(name[0], []).append(node)
        for name_of_type, nodes in methods.items():
            self.add_methods(name_of_type, nodes[0], functools.partial(self._methods, nodes))
        return self.finish(faults)

    def _methods(self, nodes: list[Node]) -> None:
        for node in nodes:
            self.bind(self.text_of(node, "name"), self.on_func_literal(node), span_of(node), set())

    on_import_declaration = on_import_spec_list = Statements.on_statement_list

    def on_import_spec(self, node: Node) -> None:
        path, name = self.text_of(node, "path")[1:-1], self.text_of(node, "name")
        if name == ".":
            self.builder.import_everything(path)
        else:
            self.builder.import_module(path)
            self.packages[name or _AFFIXES.sub("", without_version(path).rpartition("/")[2])] = path

    def on_type_alias(self, node: Node) -> None:
        self.define(
            node.child_by_field_name("name"), self.annotation(node.child_by_field_name("type")) or ir.UNKNOWN
        )

    def on_type_spec(self, node: Node) -> None:
        name, kind = self.text_of(node, "name"), node.child_by_field_name("type") or node
        fields = parts(first(kind)) if kind.type == "struct_type" else []
        embedded = [
            field.child_by_field_name("type") for field in fields if not field.child_by_field_name("name")
        ]
        bases = [self.annotation(base) for base in [*embedded, *of_type(kind, "type_elem"), kind]]

        def declare_fields() -> None:
            for field in fields:
                annotation = self.annotation(field.child_by_field_name("type")) or ir.UNKNOWN
                names = map(self.text, field.children_by_field_name("name"))
                for member in [*names] or [self.text_of(field, "type").rpartition(".")[2]]:
                    self.builder.declare_field(member, annotation)
                    if tag := field.child_by_field_name("tag"):
                        self.bind(ir.ANNOTATIONS + member, self.lower(tag), 0, set())

        value = self.class_(
            name, node, [self.parts_of(name, OWN_PACKAGE), *filter(None, bases)], declare_fields
        )
        self.requires[value.index] = [self.text_of(method, "name") for method in of_type(kind, "method_elem")]
        self.define(node.child_by_field_name("name"), value)

    def on_func_literal(self, node: Node) -> ir.Expression:
        outer, self.goroutines = (self.results, self.goroutines), []
        with self.function(self.text_of(node, "name") or ANONYMOUS, node) as function:
            if receiver := first(node.child_by_field_name("receiver")):
                own = self.annotation(receiver.child_by_field_name("type"))
                self.receiver(function, self.text_of(receiver, "name"), own)
            for name, declaration in self._each_name(node.child_by_field_name("parameters")):
                annotation = self.annotation(declaration.child_by_field_name("type"))
                is_variadic = declaration.type.startswith("variadic")
                self.parameter(function, name, span_of(declaration), annotation, is_variadic)
            self.results = self._results(node.child_by_field_name("result"))
            self.statements(parts(node.child_by_field_name("body")))
            if not node.child_by_field_name("body"):
                self.body.append(ir.Return(ir.UNKNOWN, 0))
        self.results, self.goroutines = outer
        return function.closure

    def _each_name(self, listed: Node | None) -> list[tuple[str, Node]]:
        return [
            (name, declaration)
            for declaration in parts(listed)
            for name in [*map(self.text, declaration.children_by_field_name("name"))] or [""]
        ]

    def _results(self, node: Node | None) -> list[Result]:
        if node is None or node.type != "parameter_list":
            return [Result("", self.annotation(node), self.text(node) == "error")] if node else []
        results = []
        for name, declaration in self._each_name(node):
            kind = declaration.child_by_field_name("type")
            results.append(Result(name, annotation := self.annotation(kind), self.text(kind) == "error"))
            if name:
                variable = self.scopes.declare(name, 0, annotation)
                self.body.append(ir.Assign(variable, typed(ir.UNKNOWN, annotation), 0))
        return results
