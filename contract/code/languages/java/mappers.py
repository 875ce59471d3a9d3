"""Lower a MyBatis mapper's XML to a class that implements the interface which its namespace names."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from contract.code import ir
from contract.code.builder import ModuleBuilder
from contract.code.languages.c_family.expressions import either
from contract.code.languages.java import sql

_STATEMENTS = ("select", "insert", "update", "delete")
_NAME_IN_EXPRESSION = re.compile(r"'[^']*'|([A-Za-z_][\w.]*)")
_CALLED = re.compile(r"\.\w+\(\)")
# Fragments may include one another over and over.
_MOST_PIECES = 5000


@dataclass(slots=True, eq=False)
class _Element:
    tag: str
    attributes: dict[str, str]
    start: int
    end: int = 0
    children: list[_Element | tuple[bytes, ir.Span]] = field(default_factory=list)

    @property
    def elements(self) -> list[_Element]:
        return [child for child in self.children if isinstance(child, _Element)]


def lower_mapper(source: bytes) -> tuple[ir.Outline, ir.Module]:
    root, error_lines = _parse(source)
    package, _, name = root.attributes.get("namespace", "").rpartition(".")
    builder = ModuleBuilder()
    interface = ir.Member(builder.import_module(package, name), name, 0)
    fragments = {each.attributes.get("id", ""): each for each in root.elements if each.tag == "sql"}
    builder.begin_class(name)
    methods: list[ir.Statement] = []
    for statement in root.elements:
        if statement.tag in _STATEMENTS and (method := statement.attributes.get("id")):
            at = ir.span(statement.start, max(statement.start, statement.end))
            builder.begin_function(method)
            mapping = ir.Member(interface, sql.arguments_function(method), at)
            body = _Statement(builder, fragments).lower(statement, mapping, at)
            parameters = [ir.Parameter("this", 0), ir.Parameter("%given", at, ir.Collects.OTHER_POSITIONS)]
            closure = builder.end_function(at, parameters, body, ir.Receiver.INSTANCE)
            methods.append(ir.Assign(builder.declare(method, at), closure, at))
    own = builder.end_class(ir.span(0, len(source)), [interface], methods)
    outline, module = builder.finish([ir.Assign(ir.Name("%mapper", 0), own, 0)], ir.Faults(error_lines))
    outline.package = package
    return outline, module


class _Statement:
    def __init__(self, builder: ModuleBuilder, fragments: dict[str, _Element]) -> None:
        self._arguments = builder.declare("%arguments", 0)
        self._builder = builder
        self._fragments = fragments
        self._body: list[ir.Statement] = []
        # What loops, bindings and the properties of an include have given names to.
        self._variables: dict[str, ir.Expression] = {}
        self._pieces_left = _MOST_PIECES

    def lower(self, statement: _Element, mapping: ir.Expression, at: ir.Span) -> list[ir.Statement]:
        given = ir.Call(mapping, [ir.Spread(ir.Name("%given", at))], [], at)
        self._body.append(ir.Assign(self._arguments, given, 0))
        for step in sql.lower_statement(self._pieces(statement), self._value, at):
            self._body.append(step)
        return self._body

    def _value(self, dotted: str, at: ir.Span) -> ir.Expression:
        name, _, rest = dotted.partition(".")
        if name in self._variables:
            return sql.member(self._variables[name], rest, at)
        return sql.member(self._arguments, dotted, at)

    def _pieces(self, element: _Element) -> Iterator[tuple[bytes, ir.Span]]:
        """The texts of every branch, in order."""
        for child in element.children:
            self._pieces_left -= 1
            if self._pieces_left < 0:
                raise RecursionError
            if not isinstance(child, _Element):
                yield child
            elif child.tag != "selectKey":
                with self._naming(child):
                    yield f" {self._keyword(child)} ".encode(), 0
                    fragment = self._fragments.get(child.attributes.get("refid", "").rpartition(".")[2])
                    yield from self._pieces(fragment or child)

    @staticmethod
    def _keyword(element: _Element) -> str:
        return element.tag if element.tag in ("where", "set") else element.attributes.get("prefix", "")

    @contextlib.contextmanager
    def _naming(self, element: _Element) -> Iterator[None]:
        outer, given = dict(self._variables), element.attributes
        at = ir.span(element.start, element.start + len(element.tag) + 1)
        if element.tag == "foreach":
            items = self._value(given.get("collection", ""), at)
            self._name(given.get("item", ""), ir.Item(items, ir.UNKNOWN, at))
        elif element.tag == "bind":
            names = filter(None, _NAME_IN_EXPRESSION.findall(_CALLED.sub("", given.get("value", ""))))
            self._name(
                given.get("name", ""), either([ir.UNKNOWN, *(self._value(name, at) for name in names)])
            )
        for setting in element.elements if element.tag == "include" else ():
            pasted = sql.PLACEHOLDER.search(setting.attributes.get("value", "").encode())
            value = self._value(pasted[2].decode(), at) if pasted and pasted[1] == b"$" else ir.UNKNOWN
            self._name(setting.attributes.get("name", ""), value)
        yield
        if element.tag != "bind":
            self._variables = outer

    def _name(self, name: str, value: ir.Expression) -> None:
        variable = self._variables[name] = self._builder.temporary()
        self._body.append(ir.Assign(variable, value, 0))


def _parse(source: bytes) -> tuple[_Element, list[int]]:
    """As much of the document as is well formed, and the line at which that ends. No entity is expanded."""
    parser = expat.ParserCreate("utf-8")
    unclosed = [document := _Element("", {}, 0)]

    def opened(tag: str, attributes: dict[str, str]) -> None:
        element = _Element(tag, attributes, parser.CurrentByteIndex)
        unclosed[-1].children.append(element)
        unclosed.append(element)

    def closed(_tag: str) -> None:
        unclosed.pop().end = parser.CurrentByteIndex

    def text(data: str) -> None:
        unclosed[-1].children.append(
            (data.encode(), ir.span(parser.CurrentByteIndex, parser.CurrentByteIndex))
        )

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = opened, closed, text
    parser.DefaultHandler = lambda _data: None
    error_lines = []
    try:
        parser.Parse(source, True)
    except expat.ExpatError as error:
        error_lines.append(error.lineno)
    return next(iter(document.elements), document), error_lines
