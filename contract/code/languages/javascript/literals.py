"""Lower literal values.

`null` and `undefined` are both None. A template is an Interpolation. `/a/gi` is `RegExp("(?i)a", "gi")`.
A method in an object is an entry that holds its Closure, and a setter's key is `set name`.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.javascript.context import (
    ANONYMOUS,
    Context,
    ExpressionHandler,
    first_part,
    parts,
)
from contract.code.syntax import number, span_of

TRUE = ir.Constant(True)
FALSE = ir.Constant(False)

_ESCAPE = re.compile(
    r"\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|u\{(10[\da-fA-F]{4}|[\da-fA-F]{1,5})\}|([0-7]{1,3})|(\r\n|.))",
    re.DOTALL,
)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "\n": "", "\r\n": ""}
_LEGACY_OCTAL = re.compile(r"0[0-7]+")


def string_value(context: Context, node: Node) -> str:
    return _unescape(context.text(node)[1:-1])


def key_of(context: Context, node: Node | None) -> ir.Expression:
    """The key of a property, however it is written."""
    if node is None or node.type in {"string", "number"}:
        return context.expression(node)
    if node.type == "computed_property_name":
        return context.expression(first_part(node))
    return ir.Constant(context.text(node))


def name_of(context: Context, node: Node | None) -> str:
    """The name of a property or an export, which may be quoted."""
    return string_value(context, node) if node is not None and node.type == "string" else context.text(node)


def modifiers_of(member: Node) -> set[str]:
    """Keywords such as `static` and `get`."""
    return {word for child in member.children if not child.is_named for word in child.type.split()}


def template_parts(context: Context, node: Node) -> tuple[list[ir.Constant], list[ir.Expression]]:
    """A template's texts, and the values between them."""
    edges = [node.start_byte + 1]
    values = []
    for child in node.named_children:
        if child.type == "template_substitution":
            edges += child.byte_range
            values.append(context.expression(first_part(child)))
    edges.append(node.end_byte - 1)
    texts = [context.source[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    return [
        ir.Constant(_unescape(text.decode("utf-8", "replace").replace("\r\n", "\n"))) for text in texts
    ], values


def _unescape(text: str) -> str:
    if "\\" not in text:
        return text
    # Joins surrogate pairs and replaces lone halves, which could not be stored.
    return _ESCAPE.sub(_character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _character(escape: re.Match[str]) -> str:
    if digits := escape[1] or escape[2] or escape[3]:
        return chr(int(digits, 16))
    return chr(int(escape[4], 8)) if escape[4] else _ESCAPED.get(escape[5], escape[5])


def _number(context: Context, node: Node) -> ir.Expression:
    text = context.text(node).removesuffix("n")
    return number(f"0o{text}" if _LEGACY_OCTAL.fullmatch(text) else text)


def _template(context: Context, node: Node) -> ir.Expression:
    texts, values = template_parts(context, node)
    if not values:
        return texts[0]
    pieces: list[ir.Expression] = [texts[0]] if texts[0].value else []
    for value, text in zip(values, texts[1:], strict=True):
        pieces += [value, text] if text.value else [value]
    return ir.Interpolation(pieces, span_of(node))


def _regex(context: Context, node: Node) -> ir.Expression:
    pattern = context.text(node.child_by_field_name("pattern"))
    flags = context.text(node.child_by_field_name("flags"))
    if inline := "".join(flag for flag in "ims" if flag in flags):
        pattern = f"(?{inline}){pattern}"
    at = span_of(node)
    return ir.Call(context.builder.use("RegExp", at), [ir.Constant(pattern), ir.Constant(flags)], [], at)


def elements(node: Node) -> list[Node | None]:
    """The items of an array or an array pattern, with None for each hole."""
    items: list[Node | None] = []
    filled = False
    for child in node.children:
        if child.type == ",":
            if not filled:
                items.append(None)
            filled = False
        elif child.is_named and not child.is_extra:
            items.append(child)
            filled = True
    return items


def _array(context: Context, node: Node) -> ir.Expression:
    return ir.Sequence([ir.NOTHING if item is None else context.expression(item) for item in elements(node)])


def _object(context: Context, node: Node) -> ir.Expression:
    entries: list[tuple[ir.Expression | None, ir.Expression]] = []
    for child in parts(node):
        match child.type:
            case "pair":
                key = key_of(context, child.child_by_field_name("key"))
                name = str(key.value) if isinstance(key, ir.Constant) else ANONYMOUS
                entries.append((key, context.named(child.child_by_field_name("value"), name)))
            case "shorthand_property_identifier":
                name = context.text(child)
                entries.append((ir.Constant(name), context.scopes.read(name, span_of(child))))
            case "method_definition":
                key = key_of(context, child.child_by_field_name("name"))
                if isinstance(key, ir.Constant) and "set" in modifiers_of(child):
                    key = ir.Constant(f"set {key.value}")
                entries.append((key, context.expression(child)))
            case "spread_element":
                entries.append((None, context.expression(first_part(child))))
            case _:
                entries.append((None, context.expression(child)))
    return ir.Mapping(entries, span_of(node))


EXPRESSIONS: dict[str, ExpressionHandler] = {
    "string": lambda context, node: ir.Constant(string_value(context, node)),
    "number": _number,
    "true": lambda _context, _node: TRUE,
    "false": lambda _context, _node: FALSE,
    "null": lambda _context, _node: ir.NOTHING,
    "undefined": lambda _context, _node: ir.NOTHING,
    "template_string": _template,
    "regex": _regex,
    "array": _array,
    "object": _object,
}
