"""Lower JSX to calls that take one Mapping: the props, then `children`.

`<a href={u}>` calls the member `a` of the module `jsx`, `<>` calls `fragment`, and `<Link to={u}>` calls
`Link`. Several children are a Sequence. Text is dropped, and so are an intrinsic element's constant props,
and the element itself if nothing is left. A component keeps its constant props, as they steer its code.
Vue's `v-html`, Svelte's `{@html}` and Astro's `set:html` are `jsx.raw_html(value)`.
"""

from __future__ import annotations

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.javascript.context import Context, ExpressionHandler, first_part
from contract.code.languages.javascript.literals import TRUE
from contract.code.languages.javascript.pseudo_modules import MARKUP
from contract.code.syntax import span_of

_MODULE = ir.Import(MARKUP)
_CHILDREN = ir.Constant("children")
_STATIC = frozenset({"jsx_text", "html_character_reference", "comment"})


def raw_html(at: ir.Span) -> ir.Member:
    return ir.Member(_MODULE, "raw_html", at)


def _element(context: Context, node: Node) -> ir.Expression:
    opening, *content = node.named_children[:-1] or [node]
    return _render(context, opening, content, span_of(node))


def _render(context: Context, opening: Node, content: list[Node], at: ir.Span) -> ir.Expression:
    name = opening.child_by_field_name("name")
    tag = context.text(name) or "fragment"
    is_intrinsic = "." not in tag and (tag[0].islower() or "-" in tag)
    props = _props(context, opening, is_intrinsic)
    values = [context.expression(child) for child in content if child.type not in _STATIC]
    if children := [
        value for value in values if value is not ir.UNKNOWN and not isinstance(value, ir.Constant)
    ]:
        props.append((_CHILDREN, children[0] if len(children) == 1 else ir.Sequence([*children])))
    elif content and not is_intrinsic:
        props.append((_CHILDREN, ir.UNKNOWN))
    if is_intrinsic and not props:
        return ir.UNKNOWN
    callee = ir.Member(_MODULE, tag, at) if is_intrinsic else context.expression(name)
    return ir.Call(callee, [ir.Mapping(props, span_of(opening))], [], at)


def _props(
    context: Context, opening: Node, is_intrinsic: bool
) -> list[tuple[ir.Expression | None, ir.Expression]]:
    props: list[tuple[ir.Expression | None, ir.Expression]] = []
    for attribute in opening.children_by_field_name("attribute"):
        if attribute.type == "jsx_expression":
            if (spread := first_part(attribute)) is not None:
                props.append((None, context.expression(first_part(spread))))
            continue
        if is_intrinsic and not context.mentions(attribute, b"{"):
            continue
        key, *given = attribute.named_children or [attribute]
        name = context.text(key)
        value = _prop_value(context, given[-1], name) if given else TRUE
        if not (is_intrinsic and isinstance(value, ir.Constant)):
            props.append((ir.Constant(name), value))
    return props


def _prop_value(context: Context, node: Node, name: str) -> ir.Expression:
    return context.named(first_part(node) if node.type == "jsx_expression" else node, name)


EXPRESSIONS: dict[str, ExpressionHandler] = {
    "jsx_element": _element,
    "jsx_self_closing_element": lambda context, node: _render(context, node, [], span_of(node)),
    "jsx_expression": lambda context, node: context.expression(first_part(node)),
}
