"""Lower the methods that have no body, where a framework gives them one."""

from __future__ import annotations

import re

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.c_family.expressions import of_type, parts
from contract.code.languages.java import sql
from contract.code.languages.java.bodies import Bodies
from contract.code.syntax import span_of
from contract.code.terms import last_name, text_of

_ROUTES = re.compile(r"\w*Mapping|GET|POST|PUT|PATCH|DELETE")
_STATEMENTS = ("Select", "Insert", "Update", "Delete")
_MAPPER = re.compile(rb"interface\s+\w*(?:Mapper|Dao|DAO|Repository)\w*|org\.apache\.ibatis\.|mybatis")
_HAS_NO_FIELDS = re.compile(r"(?:[a-z.]+\.)?(?:String|List|Set|Collection)\b|.*\[")
_NAMES_OF_A_LONE_VALUE = ("_parameter", "value", "list", "collection", "array")


class Interfaces(Bodies):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._may_be_mapper = _MAPPER.search(source) is not None

    def abstract_method(self, node: Node, bound: set[str]) -> ir.Expression | None:
        """Bind what stands for the method. Gives the function that its annotations decorate, if they do."""
        name, at, annotations = self.text_of(node, "name"), span_of(node), self.annotations(node)
        if any(_ROUTES.fullmatch(last_name(call.callee)) for call in annotations):
            self.bind(ir.DECLARED + name, closure := self._delegate(node), at, bound)
            return closure
        if not self._may_be_mapper:
            return None
        if statement := next((call for call in annotations if last_name(call.callee) in _STATEMENTS), None):
            self.bind(name, self._statement(node, statement), at, bound)
        elif of_type(node.child_by_field_name("parameters"), "formal_parameter"):
            with self.function(sql.arguments_function(name), node) as function:
                self.parameters(function, node.child_by_field_name("parameters"))
                self.body.append(ir.Return(self._by_name(node, function.parameters), at))
            self.bind(sql.arguments_function(name), function.closure, at, bound)
        return None

    def _delegate(self, node: Node) -> ir.Expression:
        """A route that is declared here is served by whichever class defines the method."""
        name, at = self.text_of(node, "name"), span_of(node)
        with self.function(name, node, self.annotation(node.child_by_field_name("type"))) as function:
            self.receiver(function)
            self.parameters(function, node.child_by_field_name("parameters"))
            this, *given = (self.builder.use(each.name, each.at) for each in function.parameters)
            self.body.append(ir.Return(ir.Call(ir.Member(this, name, at), [*given], [], at), at))
        return function.closure

    def _statement(self, node: Node, annotation: ir.Call) -> ir.Expression:
        text = " ".join(text for argument in annotation.arguments for text in _texts(argument))
        with self.function(self.text_of(node, "name"), node) as function:
            self.receiver(function)
            self.parameters(function, node.child_by_field_name("parameters"))
            arguments = self.stored(self._by_name(node, function.parameters[1:]))
            self.body += sql.lower_statement(
                [(text.encode(), 0)], lambda dotted, at: sql.member(arguments, dotted, at), annotation.at
            )
        return function.closure

    def _by_name(self, method: Node, parameters: list[ir.Parameter]) -> ir.Expression:
        """A lone object stands for itself, as its fields have the names."""
        values: dict[str, ir.Expression] = {}
        for position, parameter in enumerate(parameters, 1):
            given = [call for call in parameter.decorators if isinstance(call, ir.Call) and call.arguments]
            names = [text_of(call.arguments[0]) or "" for call in given if last_name(call.callee) == "Param"]
            value = self.builder.use(parameter.name, parameter.at)
            if not names and len(parameters) == 1:
                declared = self.text_of(parts(method.child_by_field_name("parameters"))[0], "type")
                if not _HAS_NO_FIELDS.match(declared):
                    return value
                names = [*_NAMES_OF_A_LONE_VALUE]
            values |= dict.fromkeys([parameter.name, f"param{position}", *names], value)
        return ir.Mapping([(ir.Constant(name), value) for name, value in values.items()], span_of(method))


def _texts(value: ir.Expression) -> list[str]:
    """An annotation's text may be written as a sum, or as a list."""
    match value:
        case ir.Sequence(items=items) | ir.Operation(operands=items) | ir.Interpolation(parts=items):
            return [text for item in items for text in _texts(item)]
    return [text_of(value) or ""]
