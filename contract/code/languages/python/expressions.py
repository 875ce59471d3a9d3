"""Lower Python's expressions, assignment targets and parameter lists."""

from __future__ import annotations

import re
from collections.abc import Callable

from tree_sitter import Node

from contract.code import ir
from contract.code.builder import ModuleBuilder
from contract.code.syntax import number, span_of

_ESCAPE = re.compile(
    r"\\(?:x([0-9a-fA-F]{2})|u(?![dD][89a-fA-F])([0-9a-fA-F]{4})|([0-7]{1,3})|(.))", re.DOTALL
)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", "'": "'", '"': '"', "\n": ""}
_PLAIN_STRING = re.compile(rb"""'[^'\\]*'|"[^"\\]*\"""")
_DOTTED_NAME = re.compile(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*")
_NEGATED = {"!=": "==", "<>": "==", "is not": "==", "not in": "in"}
_UNPACKING = frozenset({"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"})
_COLLECTS = {
    "list_splat_pattern": ir.Collects.OTHER_POSITIONS,
    "dictionary_splat_pattern": ir.Collects.OTHER_KEYWORDS,
}


def parts_of(node: Node) -> list[Node]:
    """The named children, less comments and line continuations."""
    return [child for child in node.named_children if not child.is_extra]


class ExpressionLowering:
    def __init__(self, source: bytes) -> None:
        self.source = source
        self.builder = ModuleBuilder()

    def text(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode()

    def expression(self, node: Node | None) -> ir.Expression:
        if node is None:
            return ir.UNKNOWN
        lower = _EXPRESSIONS.get(node.type)
        return lower(self, node) if lower else self._opaque(node)

    def field(self, node: Node, name: str) -> ir.Expression:
        return self.expression(node.child_by_field_name(name))

    def target(self, node: Node | None) -> ir.Expression:
        if node is None:
            return ir.UNKNOWN
        kind = node.type
        if kind == "identifier":
            return self.builder.declare(self.text(node), span_of(node))
        if kind in _UNPACKING:
            return ir.Sequence([self.target(part) for part in parts_of(node)])
        if kind in ("list_splat_pattern", "list_splat"):
            return ir.Spread(self.target(node.named_child(0)))
        if kind in ("as_pattern_target", "parenthesized_expression"):
            return self.target(node.named_child(0))
        return self.expression(node)

    def annotation(self, node: Node) -> ir.Expression:
        """A type, with a forward reference in quotes read as the name that it holds."""
        lowered = self._only_part(node)
        if isinstance(lowered, ir.Constant) and _DOTTED_NAME.fullmatch(str(lowered.value or "")):
            first, *others = str(lowered.value).split(".")
            lowered = ir.Name(first, span_of(node))
            for name in others:
                lowered = ir.Member(lowered, name, span_of(node))
        return lowered

    def optional_field(self, node: Node, name: str) -> ir.Expression | None:
        child = node.child_by_field_name(name)
        return self.expression(child) if child else None

    def parameters(self, node: Node | None) -> list[ir.Parameter]:
        parameters = []
        usual = ir.Collects.ONE
        for part in parts_of(node) if node else ():
            if part.type == "keyword_separator":
                usual = ir.Collects.KEYWORD
            elif part.type == "identifier":
                parameters.append(ir.Parameter(self.text(part), span_of(part), usual))
            elif name := part if part.type in _COLLECTS else next(iter(part.named_children), None):
                collects = _COLLECTS.get(name.type, usual)
                if collects is ir.Collects.OTHER_POSITIONS:
                    usual = ir.Collects.KEYWORD
                annotation, default = self.optional_field(part, "type"), self.optional_field(part, "value")
                parameters.append(
                    ir.Parameter(self.text(name).lstrip("* "), span_of(name), collects, annotation, default)
                )
        return parameters

    def _opaque(self, node: Node) -> ir.Expression:
        return ir.Opaque([self.expression(part) for part in parts_of(node)])

    def _only_part(self, node: Node) -> ir.Expression:
        parts = parts_of(node)
        return self.expression(parts[0]) if len(parts) == 1 else self._opaque(node)

    def _name(self, node: Node) -> ir.Expression:
        start, end = node.start_byte, node.end_byte
        return self.builder.use(self.source[start:end].decode(), ir.span(start, end))

    def _number(self, node: Node) -> ir.Expression:
        return number(self.text(node))

    def _attribute(self, node: Node) -> ir.Expression:
        parts = node.named_children
        owner, name = self.expression(parts[0]), self.text(parts[-1])
        # The grammar reads `*a.b` as `(*a).b`.
        if isinstance(owner, ir.Spread):
            return ir.Spread(ir.Member(owner.value, name, span_of(node)))
        return ir.Member(owner, name, span_of(node))

    def _subscript(self, node: Node) -> ir.Expression:
        value, *keys = parts_of(node)
        owner = self.expression(value)
        if len(keys) == 1 and keys[0].type == "slice":
            return ir.Operation("slice", [owner, *self._bounds(keys[0])], span_of(node))
        return self._item(owner, keys, node)

    def _item(self, owner: ir.Expression, keys: list[Node], node: Node) -> ir.Expression:
        lowered = [self.expression(key) for key in keys]
        return ir.Item(owner, lowered[0] if len(lowered) == 1 else ir.Sequence(lowered), span_of(node))

    def _bounds(self, node: Node) -> list[ir.Expression]:
        bounds: list[ir.Expression] = [ir.NOTHING]
        for child in node.children:
            if child.type == ":":
                bounds.append(ir.NOTHING)
            elif not child.is_extra:
                bounds[-1] = self.expression(child)
        has_step = len(bounds) > 2 and bounds[2] is not ir.NOTHING
        return [ir.UNKNOWN, ir.UNKNOWN] if has_step or len(bounds) < 2 else bounds[:2]

    def _generic_type(self, node: Node) -> ir.Expression:
        parts = parts_of(node)
        return self._item(self.expression(parts[0]), parts_of(parts[-1]), node)

    def _union_type(self, node: Node) -> ir.Expression:
        parts = parts_of(node)
        return ir.Operation("|", [self.expression(parts[0]), self.expression(parts[-1])], span_of(node))

    def _call(self, node: Node) -> ir.Expression:
        parts = node.named_children
        callee, given = self.expression(parts[0]), parts[-1]
        if isinstance(callee, ir.Name) and callee.name == "super":
            return ir.Super()
        arguments, keywords = self.arguments(given)
        if isinstance(callee, ir.Spread):
            return ir.Spread(ir.Call(callee.value, arguments, keywords, span_of(node)))
        return ir.Call(callee, arguments, keywords, span_of(node))

    def arguments(self, node: Node) -> tuple[list[ir.Expression], list[tuple[str | None, ir.Expression]]]:
        if node.type != "argument_list":
            return [self.expression(node)], []
        arguments: list[ir.Expression] = []
        keywords: list[tuple[str | None, ir.Expression]] = []
        for part in node.named_children:
            kind = part.type
            if kind == "keyword_argument":
                pair = part.named_children
                keywords.append((self.text(pair[0]), self.expression(pair[-1])))
            elif kind == "dictionary_splat":
                keywords.append((None, self._only_part(part)))
            elif not part.is_extra:
                arguments.append(self.expression(part))
        return arguments, keywords

    def _string(self, node: Node) -> ir.Expression:
        if plain := _PLAIN_STRING.fullmatch(self.source, node.start_byte, node.end_byte):
            return ir.Constant(plain[0][1:-1].decode())
        return _joined(self._string_parts(node), node)

    def _joined_strings(self, node: Node) -> ir.Expression:
        return _joined([part for string in parts_of(node) for part in self._string_parts(string)], node)

    def _string_parts(self, node: Node) -> list[ir.Expression]:
        children = node.named_children
        prefix = self.text(children[0]).lower() if children else ""
        parts: list[ir.Expression] = []
        for child in children[1:-1]:
            if child.type == "interpolation":
                parts.append(self._interpolated(child))
                continue
            text = self.text(child)
            if "\\" in text and "r" not in prefix:
                text = _ESCAPE.sub(_unescape, text)
            parts.append(ir.Constant(text.replace("{{", "{").replace("}}", "}") if "f" in prefix else text))
        # A template string keeps its values apart from its text, and its consumer escapes them.
        return [ir.Block([*parts], ir.UNKNOWN)] if "t" in prefix else parts

    def _interpolated(self, node: Node) -> ir.Expression:
        value = self.field(node, "expression")
        conversion = node.child_by_field_name("type_conversion")
        if conversion and self.text(conversion) != "!s":
            return ir.Call(ir.Name("repr", span_of(node)), [value], [], span_of(node))
        specifier = node.child_by_field_name("format_specifier")
        if specifier and self.text(specifier).endswith(tuple("bdefgoxX%")):
            return ir.Call(ir.Name("float", span_of(node)), [value], [], span_of(node))
        return ir.Opaque([value]) if specifier else value

    def _binary(self, node: Node) -> ir.Expression:
        # Read as a loop, because generated code chains thousands of operands.
        chain = []
        current: Node | None = node
        while current is not None and current.type == "binary_operator":
            chain.append(current)
            current = current.child_by_field_name("left")
        lowered = self.expression(current)
        for link in reversed(chain):
            operator, right = link.child_by_field_name("operator"), self.field(link, "right")
            symbol = operator.type if operator else ""
            if symbol == "+" and isinstance(lowered, ir.Operation) and lowered.operator == "+":
                lowered.operands.append(right)
                lowered = ir.Operation("+", lowered.operands, span_of(link))
            else:
                lowered = ir.Operation(symbol, [lowered, right], span_of(link))
        return lowered

    def _unary(self, node: Node) -> ir.Expression:
        value = self.field(node, "argument")
        return (
            ir.Operation("neg", [value], span_of(node)) if self.text(node)[0] == "-" else ir.Opaque([value])
        )

    def _logical(self, node: Node) -> ir.Expression:
        operator = node.child_by_field_name("operator")
        conjunction = operator is not None and operator.type == "and"
        return ir.Logical(conjunction, self.field(node, "left"), self.field(node, "right"))

    def _comparison(self, node: Node) -> ir.Expression:
        operands = [self.expression(part) for part in parts_of(node)]
        operators = node.children_by_field_name("operators")
        result: ir.Expression | None = None
        for token, left, right in zip(operators, operands, operands[1:], strict=False):
            operator = "==" if token.type == "is" else _NEGATED.get(token.type, token.type)
            test: ir.Expression = ir.Operation(operator, [left, right], span_of(node))
            if token.type in _NEGATED:
                test = ir.Not(test)
            result = test if result is None else ir.Logical(True, result, test)
        return result or ir.Opaque(operands)

    def _conditional(self, node: Node) -> ir.Expression:
        parts = [self.expression(part) for part in parts_of(node)]
        return ir.Conditional(parts[1], parts[0], parts[2]) if len(parts) == 3 else ir.Opaque(parts)

    def _named(self, node: Node) -> ir.Expression:
        target = self.target(node.child_by_field_name("name"))
        return ir.Block([ir.Assign(target, self.field(node, "value"), span_of(node))], target)

    def _sequence(self, node: Node) -> ir.Expression:
        return ir.Sequence([self.expression(part) for part in node.named_children if not part.is_extra])

    def _dictionary(self, node: Node) -> ir.Expression:
        entries: list[tuple[ir.Expression | None, ir.Expression]] = []
        for part in parts_of(node):
            if part.type == "pair":
                entries.append((self.field(part, "key"), self.field(part, "value")))
            else:
                entries.append((None, self._only_part(part)))
        return ir.Mapping(entries, span_of(node))

    def _comprehension(self, node: Node) -> ir.Expression:
        element, *clauses = parts_of(node)
        result, at = self.builder.temporary(), span_of(node)
        empty: ir.Expression
        step: ir.Statement
        if element.type == "pair":
            empty = ir.Mapping([], at)
            step = ir.Assign(
                ir.Item(result, self.field(element, "key"), at), self.field(element, "value"), at
            )
        else:
            empty, step = ir.Sequence([]), ir.Append(result.name, self.expression(element))
        saves: list[ir.Statement] = []
        restores: list[ir.Statement] = []
        for clause in reversed(clauses):
            if clause.type != "for_in_clause":
                step = ir.If(self._only_part(clause), [step], [])
                continue
            target = self.target(clause.child_by_field_name("left"))
            step = ir.ForEach(target, self.field(clause, "right"), [step], span_of(clause))
            # The loop's variables are its own, and leave those of the same name outside it alone.
            for name in target.items if isinstance(target, ir.Sequence) else [target]:
                if isinstance(name, ir.Name):
                    kept = self.builder.temporary()
                    saves.append(ir.Assign(kept, name, 0))
                    restores.append(ir.Assign(name, kept, 0))
        return ir.Block([ir.Assign(result, empty, 0), *saves, step, *restores], result)

    def _lambda(self, node: Node) -> ir.Expression:
        parameters = self.parameters(node.child_by_field_name("parameters"))
        self.builder.begin_function("<lambda>")
        body = node.child_by_field_name("body") or node
        result = ir.UNKNOWN if body is node else self.expression(body)
        return self.builder.end_function(span_of(node), parameters, [ir.Return(result, span_of(body))])

    def _yield(self, node: Node) -> ir.Expression:
        value = self._only_part(node)
        delegates = any(child.type == "from" for child in node.children)
        return ir.Yield(ir.Spread(value) if delegates else value)


# Not of bound methods, whose cycle would keep each file's text and IR until a collection.
_EXPRESSIONS: dict[str, Callable[[ExpressionLowering, Node], ir.Expression]] = {
    "identifier": ExpressionLowering._name,
    "attribute": ExpressionLowering._attribute,
    "call": ExpressionLowering._call,
    "string": ExpressionLowering._string,
    "concatenated_string": ExpressionLowering._joined_strings,
    "integer": ExpressionLowering._number,
    "float": ExpressionLowering._number,
    "true": lambda *_: ir.Constant(True),
    "false": lambda *_: ir.Constant(False),
    "none": lambda *_: ir.NOTHING,
    "subscript": ExpressionLowering._subscript,
    "generic_type": ExpressionLowering._generic_type,
    "union_type": ExpressionLowering._union_type,
    "binary_operator": ExpressionLowering._binary,
    "unary_operator": ExpressionLowering._unary,
    "boolean_operator": ExpressionLowering._logical,
    "comparison_operator": ExpressionLowering._comparison,
    "not_operator": lambda lowering, node: ir.Not(lowering._only_part(node)),
    "conditional_expression": ExpressionLowering._conditional,
    "named_expression": ExpressionLowering._named,
    "dictionary": ExpressionLowering._dictionary,
    "lambda": ExpressionLowering._lambda,
    "await": lambda lowering, node: ir.Await(lowering._only_part(node)),
    "yield": ExpressionLowering._yield,
    "list_splat": lambda lowering, node: ir.Spread(lowering._only_part(node)),
    "type": ExpressionLowering.annotation,
    "parenthesized_expression": ExpressionLowering._only_part,
    **dict.fromkeys(
        ("list", "tuple", "set", "expression_list", "pattern_list"), ExpressionLowering._sequence
    ),
    **dict.fromkeys(
        (
            "list_comprehension",
            "set_comprehension",
            "dictionary_comprehension",
            "generator_expression",
        ),
        ExpressionLowering._comprehension,
    ),
}


def _unescape(match: re.Match[str]) -> str:
    if digits := match[1] or match[2]:
        return chr(int(digits, 16))
    return chr(int(match[3], 8)) if match[3] else _ESCAPED.get(match[4], match[0])


def _joined(parts: list[ir.Expression], node: Node) -> ir.Expression:
    texts = [part.value for part in parts if isinstance(part, ir.Constant) and isinstance(part.value, str)]
    return ir.Constant("".join(texts)) if len(texts) == len(parts) else ir.Interpolation(parts, span_of(node))
