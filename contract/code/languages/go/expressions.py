"""Lower the expressions and types that are Go's own."""

from __future__ import annotations

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.c_family.definitions import Definitions
from contract.code.languages.c_family.expressions import either, first, parts, typed
from contract.code.syntax import span_of

# Types that say nothing of use about a value.
_PLAIN = frozenset({"string", "byte", "rune", "any", "error"})
_LISTS = ("slice_type", "array_type", "implicit_length_array_type")


class Expressions(Definitions):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.packages: dict[str, str] = {}

    on_interpreted_string_literal = on_raw_string_literal = on_rune_literal = Definitions.on_string_literal
    on_int_literal = on_float_literal = Definitions.on_number_literal
    on_nil = Definitions.on_null
    on_literal_element = Definitions.on_parenthesized_expression

    def free_name(self, name: str, at: ir.Span) -> ir.Expression:
        return ir.Import(self.packages[name]) if name in self.packages else ir.Name(name, at)

    def annotation(self, node: Node | None) -> ir.Expression | None:
        """A declared type. That of a slice is a Sequence of its element's."""
        if node is None:
            return None
        at = span_of(node)
        match node.type:
            case "type_identifier" | "identifier" if self.text(node) not in _PLAIN:
                return self.read(self.text(node), at)
            case "qualified_type":
                return ir.Member(
                    self.free_name(self.text_of(node, "package"), at), self.text_of(node, "name"), at
                )
            case "pointer_type" | "generic_type" | "parenthesized_type" | "type_elem":
                return self.annotation(first(node))
            case kind if kind in _LISTS and (element := self.annotation(node.child_by_field_name("element"))):
                return ir.Sequence([element])
        return None

    def type_of_owner(self, value: ir.Expression) -> ir.Expression | None:
        variable = self.scopes.find(value.name) if isinstance(value, ir.Name) else None
        return value.annotation if isinstance(value, ir.Typed) else variable and variable.annotation

    def test(self, node: Node | None) -> ir.Expression:
        """A condition. An entry of a map that is used as one says that the map has the key."""
        value = self.lower(node)
        if isinstance(value, ir.Not) and isinstance(value.value, ir.Item):
            return ir.Not(has_key(value.value))
        return has_key(value) if isinstance(value, ir.Item) else value

    def on_selector_expression(self, node: Node) -> ir.Expression:
        return ir.Member(self.lower_field(node, "operand"), self.text_of(node, "field"), span_of(node))

    def on_index_expression(self, node: Node) -> ir.Expression:
        return ir.Item(self.lower_field(node, "operand"), self.lower_field(node, "index"), span_of(node))

    def on_slice_expression(self, node: Node) -> ir.Expression:
        bounds = [node.child_by_field_name(field) for field in ("start", "end")]
        operands = [self.lower(bound) if bound else ir.NOTHING for bound in bounds]
        return ir.Operation("slice", [self.lower_field(node, "operand"), *operands], span_of(node))

    def on_unary_expression(self, node: Node) -> ir.Expression:
        value = super().on_unary_expression(node)
        if isinstance(value, ir.Name) and self.scopes.depth and self.text(node.child(0)) == "&":
            # Whoever is given its address may change it, so it is no constant any more.
            self.body.append(ir.Assign(value, either([value, ir.UNKNOWN]), 0))
        return value

    def on_call_expression(self, node: Node) -> ir.Expression:
        function, arguments = (
            node.child_by_field_name("function"),
            parts(node.child_by_field_name("arguments")),
        )
        if arguments and self.text(function) in ("new", "make"):
            kind = arguments[0]
            root = self.text(kind).partition(".")[0]
            if kind.type.endswith(("call_expression", "literal")) or self.scopes.is_local(root):
                return self.lower(kind)
            if kind.type == "selector_expression":
                return ir.Typed(ir.UNKNOWN, self.lower(kind))
            return ir.Mapping([], 0) if kind.type == "map_type" else typed(ir.UNKNOWN, self.annotation(kind))
        return ir.Call(self.lower(function), [self.lower(each) for each in arguments], [], span_of(node))

    def on_variadic_argument(self, node: Node) -> ir.Expression:
        return ir.Spread(self.lower(first(node)))

    def on_type_assertion_expression(self, node: Node) -> ir.Expression:
        return typed(self.lower_field(node, "operand"), self.annotation(node.child_by_field_name("type")))

    def on_type_conversion_expression(self, node: Node) -> ir.Expression:
        kind = node.child_by_field_name("type")
        # The grammar cannot tell a generic function's call from a conversion.
        if kind and kind.type == "generic_type" and (function := self.annotation(kind)):
            return ir.Call(function, [self.lower_field(node, "operand")], [], span_of(node))
        return self.on_type_assertion_expression(node)

    def on_composite_literal(self, node: Node) -> ir.Expression:
        return self._composite(
            node.child_by_field_name("type"), node.child_by_field_name("body"), span_of(node)
        )

    def _composite(self, kind: Node | None, literal: Node | None, at: ir.Span) -> ir.Expression:
        is_map = kind is not None and kind.type == "map_type"
        is_list = kind is not None and kind.type in _LISTS
        inner = kind.child_by_field_name("value" if is_map else "element") if kind else None
        items: list[ir.Expression] = []
        entries: list[tuple[ir.Expression | None, ir.Expression]] = []
        for element in parts(literal):
            is_keyed = element.type == "keyed_element"
            written = first(parts(element)[-1] if is_keyed else element)
            is_bare = written is not None and written.type == "literal_value"
            value = self._composite(inner, written, span_of(element)) if is_bare else self.lower(written)
            if is_keyed and not is_list:
                key = first(first(element))
                is_field = not is_map and key is not None and key.type == "identifier"
                entries.append((ir.Constant(self.text(key)) if is_field else self.lower(key), value))
            else:
                items.append(value)
        if kind and kind.type == "struct_type":
            names = [name for field in parts(first(kind)) for name in field.children_by_field_name("name")]
            entries += [
                (ir.Constant(self.text(name)), item) for name, item in zip(names, items, strict=False)
            ]
        named = None if is_list else self.annotation(kind)
        keywords: list[tuple[str | None, ir.Expression]] = [
            (key.value, value)
            for key, value in entries
            if isinstance(key, ir.Constant) and isinstance(key.value, str)
        ]
        if named and len(keywords) == len(entries):
            for field, value in keywords:
                self.note_stored(field or "", value)
            return ir.Typed(ir.Call(named, items, keywords, at), named)
        return ir.Mapping(entries, at) if entries or is_map else ir.Sequence(items)


def has_key(item: ir.Item) -> ir.Expression:
    return ir.Operation("in", [item.key, item.owner], item.at)
