"""Lower the declarations of C and C++. An array is a call of `%array` with its size."""

from __future__ import annotations

import functools
import re
from typing import NamedTuple

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.c.bodies import Bodies, changeable
from contract.code.languages.c.parsing import parse
from contract.code.languages.c_family.definitions import ANONYMOUS, CONSTRUCTOR, Function
from contract.code.languages.c_family.expressions import numeral, of_type, parts, string, typed
from contract.code.syntax import span_of

_PROGRAM = "%program"
_LITERAL = re.compile(r'\(?\s*(?:(\d\w*)|("(?:[^"\\]|\\.)*+"))\s*\)?\s*(?:/[/*].*)?', re.DOTALL)
_ONLY_IN_CPP = re.compile(rb"^\s*+(?:class|namespace|template)\b|\bstd::", re.MULTILINE)


class _Declared(NamedTuple):
    """What a declarator says: `shape` is its layer nearest to the name."""

    name: Node | None
    shape: Node | None
    value: Node | None


def lower_c(path: str, source: bytes) -> tuple[ir.Outline, ir.Module]:
    suffix = path.rpartition(".")[2].lower()
    lowering = _Declarations(source)
    lowering.is_cpp = bool(_ONLY_IN_CPP.search(source)) if suffix == "h" else suffix != "c"
    root, faults = parse(source, lowering.is_cpp)
    is_header = suffix.startswith("h")
    if is_header and not faults.is_left_open:
        # Prototypes among macros look like lost calls.
        faults.lost_calls = 0
    return lowering.file(root, faults, is_header)


class _Declarations(Bodies):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._bound: set[str] = set()
        self._static: set[str] = set()
        # The names of each struct's fields, in order.
        self._fields: dict[str, list[str]] = {}
        # The methods that are defined outside their class, by its name.
        self._outside: dict[str, list[Node]] = {}

    def file(self, root: Node, faults: ir.Faults, is_header: bool) -> tuple[ir.Outline, ir.Module]:
        self.builder.import_everything(_PROGRAM)
        self.statements(parts(root))
        for name, nodes in list(self._outside.items()):
            self.add_methods(name, nodes[0], functools.partial(self._methods, name, nodes))
        return self.finish(faults, private=() if is_header else self._static)

    def statement(self, node: Node | None) -> None:
        if node is None or self.scopes.depth or not node.type.endswith(("_statement", "_expression")):
            super().statement(node)
            return
        # The piece of a function that did not parse must not be taken for what sets the globals.
        with self.function(ANONYMOUS, node):
            super().statement(node)

    def on_declaration_list(self, node: Node) -> None:
        self.statements(parts(node))

    on_template_declaration = on_ERROR = on_declaration_list  # noqa: N815

    def on_namespace_definition(self, node: Node) -> None:
        self.statement(node.child_by_field_name("body"))

    on_linkage_specification = on_namespace_definition

    def on_preproc_if(self, node: Node) -> None:
        other, test = node.child_by_field_name("alternative"), node.child_by_field_name("condition")
        inside = [
            child for child in parts(node) if child not in (other, test, node.child_by_field_name("name"))
        ]
        start = len(self.body)
        self.statements([] if self.text(test) == "0" else inside)
        middle = len(self.body)
        self.statement(other)
        if self.scopes.depth and node.type != "preproc_else":
            self.body[start:] = [ir.If(ir.UNKNOWN, self.body[start:middle], self.body[middle:])]

    on_preproc_ifdef = on_preproc_elif = on_preproc_elifdef = on_preproc_else = on_preproc_if

    def on_preproc_def(self, node: Node) -> None:
        if literal := _LITERAL.fullmatch(self.text_of(node, "value").strip()):
            value = numeral(literal[1]) if literal[1] else string(literal[2])
            self._static.add(self.text_of(node, "name"))
            self.bind(self.text_of(node, "name"), value, 0, self._bound)

    def on_type_definition(self, node: Node) -> None:
        kind = node.child_by_field_name("type")
        names = [self.text(_declared(each).name) for each in node.children_by_field_name("declarator")]
        if kind and names:
            value = self._class(kind, self.text_of(kind, "name") or names[0]) or self.annotation(kind)
            if value and not (isinstance(value, ir.Name) and value.name in names):
                self.body += [ir.Assign(ir.Name(name, 0), value, 0) for name in names]
            self._fields |= dict.fromkeys(names, self._fields.get(self.text_of(kind, "name") or names[0], []))

    def on_struct_specifier(self, node: Node) -> None:
        self._class(node, self.text_of(node, "name"))

    on_class_specifier = on_struct_specifier

    def _class(self, node: Node, name: str) -> ir.Expression | None:
        body = node.child_by_field_name("body")
        if not name or body is None or body.type != "field_declaration_list":
            return None
        listed = [
            self.annotation(base) for clause in of_type(node, "base_class_clause") for base in parts(clause)
        ]

        fields = self._fields[name] = []

        def lower_members() -> None:
            for member in of_type(body, "field_declaration"):
                for declared in map(_declared, member.children_by_field_name("declarator")):
                    fields.append(self.text(declared.name))
                    if _is(declared.shape, "array_declarator"):
                        self.bind(self.text(declared.name), self._array(declared), 0, set())
                    elif annotation := self.annotation(member.child_by_field_name("type")):
                        self.builder.declare_field(self.text(declared.name), annotation)
            self._methods(name, of_type(body, "function_definition"))

        value = self.class_(name, node, [self.parts_of(name, _PROGRAM), *filter(None, listed)], lower_members)
        self.body.append(ir.Assign(ir.Name(name, 0), value, 0))
        return value

    def _methods(self, owner: str, nodes: list[Node]) -> None:
        bound: set[str] = set()
        for node in nodes:
            name = self.text(_declared(node.child_by_field_name("declarator")).name).rpartition("::")[2]
            name = CONSTRUCTOR if name == owner else name
            self.bind(name, self._function(name, node, is_method=True), span_of(node), bound)

    def on_function_definition(self, node: Node) -> None:
        *scopes, name = self.text(_declared(node.child_by_field_name("declarator")).name).split("::")
        if self.scopes.depth:
            # A macro that stands for the head of a loop looks like a definition.
            self.body.append(ir.If(ir.UNKNOWN, self.branch(node.child_by_field_name("body")), []))
            return
        if scopes and scopes[-1]:
            self._outside.setdefault(scopes[-1].partition("<")[0], []).append(node)
        # A scope in small letters may be a class or a namespace.
        if not (scopes and scopes[-1][:1].isupper()):
            self._note_static(node, name)
            self.bind(name, self._function(name, node), span_of(node), self._bound)

    def on_lambda_expression(self, node: Node) -> ir.Expression:
        return self._function(ANONYMOUS, node)

    def _function(self, name: str, node: Node, is_method: bool = False) -> ir.Expression:
        with self.function(name, node, self.annotation(node.child_by_field_name("type"))) as function:
            if is_method:
                self.receiver(function)
            self._parameters(function, _declared(node.child_by_field_name("declarator")).shape)
            for listed in of_type(node, "field_initializer_list") if is_method else ():
                for field, *values in map(parts, parts(listed)):
                    target = ir.Member(self.read("this", 0), self.text(field), span_of(field))
                    given = [value for each in values for value in self.lower_parts(each)]
                    value = given[0] if len(given) == 1 else ir.Opaque(given)
                    self.body.append(self.builder.assign(target, value, span_of(field)))
            self.statement(node.child_by_field_name("body"))
        return function.closure

    def _parameters(self, function: Function, declarator: Node | None) -> None:
        for node in parts(declarator and declarator.child_by_field_name("parameters")):
            declared = _declared(node.child_by_field_name("declarator"))
            name = self.text(node if node.type == "identifier" else declared.name)
            annotation = self.annotation(node.child_by_field_name("type"))
            is_pointer = _is(declared.shape, "pointer_declarator", "array_declarator")
            self.parameter(function, name, span_of(node), annotation, is_pointer=is_pointer)
        self.parameter(function, "%others", 0, is_variadic=True)

    def on_declaration(self, node: Node) -> None:
        kind = node.child_by_field_name("type")
        if kind and kind.child_by_field_name("body"):
            self.statement(kind)
        annotation = self.annotation(kind)
        is_extern = "extern" in map(self.text, of_type(node, "storage_class_specifier"))
        for declarator in node.children_by_field_name("declarator") if not is_extern else ():
            declared = _declared(declarator)
            value = self._initial(declared, annotation, span_of(declarator))
            if declared.name is None or value is None:
                continue
            name, at = self.text(declared.name), span_of(declarator)
            self._note_static(node, name)
            is_pointer = _is(declared.shape, "pointer_declarator", "array_declarator")
            self.body.append(ir.Assign(self.scopes.declare(name, at, annotation, is_pointer), value, at))

    def _initial(
        self, declared: _Declared, annotation: ir.Expression | None, at: ir.Span
    ) -> ir.Expression | None:
        """A variable's first value. None for the declaration of a function."""
        if declared.shape and declared.shape.type == "function_declarator":
            if not (self.is_cpp and self.scopes.depth and annotation):
                return None
            # The grammar reads `T x(a, b)` as a function that takes the types `a` and `b`.
            names = parts(declared.shape.child_by_field_name("parameters"))
            given = [self.read(self.text_of(name, "type"), span_of(name)) for name in names]
            return ir.Call(annotation, given, [], at)
        if declared.value and declared.value.type == "argument_list":
            return ir.Call(annotation or ir.UNKNOWN, self.lower_parts(declared.value), [], at)
        is_table = _is(declared.value, "initializer_list") and len(parts(declared.value)) > 1
        if declared.shape and declared.shape.child_by_field_name("size") and not is_table:
            return self._array(declared)
        value = self.lower(declared.value)
        if isinstance(value, ir.Sequence) and isinstance(annotation, ir.Name):
            rows = value.items if _is(declared.shape, "array_declarator") else [value]
            for row in (row for row in rows if isinstance(row, ir.Sequence)):
                for field, item in zip(self._fields.get(annotation.name, ()), row.items, strict=False):
                    self.note_stored(field, item)
        return typed(changeable(value), annotation)

    def _array(self, declared: _Declared) -> ir.Expression:
        size = declared.shape and declared.shape.child_by_field_name("size")
        if size is None or self.text(size) in ("0", "1"):
            return ir.UNKNOWN
        return ir.Call(ir.Name("%array", 0), [self.lower(size)], [], span_of(size))

    def _note_static(self, node: Node, name: str) -> None:
        if not self.scopes.depth and "static" in map(self.text, of_type(node, "storage_class_specifier")):
            self._static.add(name)

    def on_for_range_loop(self, node: Node) -> None:
        with self.each(self.lower_field(node, "right"), span_of(node)) as element:
            self.define(_declared(node.child_by_field_name("declarator")).name, element)
            self.statement(node.child_by_field_name("body"))


def _is(node: Node | None, *types: str) -> bool:
    return node is not None and node.type in types


def _declared(node: Node | None) -> _Declared:
    value = node.child_by_field_name("value") if node else None
    shape = None
    while node is not None and node.type.endswith("_declarator"):
        shape = shape if node.type in ("init_declarator", "parenthesized_declarator") else node
        is_wrapper = node.type in ("parenthesized_declarator", "reference_declarator")
        node = next(reversed(parts(node)), None) if is_wrapper else node.child_by_field_name("declarator")
    return _Declared(node, shape, value)
