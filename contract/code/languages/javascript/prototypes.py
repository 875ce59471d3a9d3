"""Find the classes that are written as a constructor function and assignments to its prototype."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from tree_sitter import Node

from contract.code.languages.javascript.context import Context, first_part, parts
from contract.code.languages.javascript.literals import name_of

_LINKS = re.compile(r"(?:.*\.)?(?:inherits|setPrototypeOf)|__extends")
_MERGES = frozenset({"Object.assign", "_.extend", "$.extend"})


@dataclass(slots=True)
class Prototype:
    bases: list[Node] = field(default_factory=list)
    # Each value or method, with the names that it goes by.
    members: list[tuple[list[str], Node]] = field(default_factory=list)


def gather(context: Context, statements: list[Node]) -> list[Node]:
    """Note the constructors among the statements, and return the statements that are not part of a class."""
    if not any(
        context.mentions(node, b"this") or context.mentions(node, b"prototype") for node in statements
    ):
        return statements
    functions: dict[Node, tuple[str, Prototype]] = {}
    # Keyed by each way to write the prototype, such as `Parser.prototype` or a variable that holds it.
    prototypes: dict[str, Prototype] = {}
    for statement in statements:
        for names, value in _definitions(context, statement):
            if value.type in {"function_declaration", "function_expression"}:
                functions[value] = names[0], (prototype := Prototype())
                prototypes |= {f"{name}.prototype": prototype for name in names}
            elif value.type == "member_expression" and (known := prototypes.get(context.text(value))):
                prototypes |= dict.fromkeys(names, known)
    others = [
        statement for statement in statements if not (functions and _absorb(context, statement, prototypes))
    ]
    for function, (name, prototype) in functions.items():
        is_capitalised = name.rpartition(".")[2][:1].isupper()
        if prototype.members or prototype.bases or (is_capitalised and _sets_fields(context, function)):
            context.prototypes[function.id] = prototype
    return others


def _definitions(context: Context, statement: Node) -> list[tuple[list[str], Node]]:
    """The values that a statement gives names to."""
    match statement.type:
        case "export_statement" if declaration := statement.child_by_field_name("declaration"):
            return _definitions(context, declaration)
        case "function_declaration":
            return [([context.text(statement.child_by_field_name("name"))], statement)]
        case "variable_declaration" | "lexical_declaration" | "expression_statement":
            chains = [_chain(context, child) for child in parts(statement)]
            return [(names, value) for names, value in chains if names and value is not None]
    return []


def _chain(context: Context, node: Node | None) -> tuple[list[str], Node | None]:
    """The targets and the value of `a = b = value`."""
    targets = []
    while node is not None and node.type in {"assignment_expression", "variable_declarator"}:
        targets.append(context.text(node.child_by_field_name("left") or node.child_by_field_name("name")))
        node = node.child_by_field_name("right") or node.child_by_field_name("value")
    return targets, node


def _sets_fields(context: Context, function: Node) -> bool:
    """Whether it assigns to `this`, directly or through a variable such as `self`."""
    return context.mentions(function, b"this") and any(
        value.type == "this" or names[0].startswith("this.")
        for statement in parts(function.child_by_field_name("body"))
        for names, value in _definitions(context, statement)
    )


def _absorb(context: Context, statement: Node, prototypes: dict[str, Prototype]) -> bool:
    """Add a statement to the prototype that it builds, if there is one."""
    if statement.type != "expression_statement":
        return False
    targets, value = _chain(context, first_part(statement))
    if value is None:
        return False
    if not targets:
        return value.type == "call_expression" and _absorb_call(context, value, prototypes)
    if len(targets) == 1 and (prototype := prototypes.get(targets[0])):
        return _absorb_object(context, value, prototype) or _absorb_base(context, value, prototype)
    owners, _, names = zip(*(target.rpartition(".") for target in targets), strict=True)
    if len(set(owners)) > 1 or not (prototype := prototypes.get(owners[0])):
        return False
    if names == ("__proto__",):
        prototype.bases.append(_class_of(context, value))
    elif "constructor" not in names:
        prototype.members.append((list(names), value))
    return True


def _absorb_call(context: Context, call: Node, prototypes: dict[str, Prototype]) -> bool:
    arguments = parts(call.child_by_field_name("arguments"))
    if len(arguments) != 2:
        return False
    subject = context.text(arguments[0])
    callee = context.text(call.child_by_field_name("function"))
    if callee in _MERGES:
        return subject in prototypes and _absorb_object(context, arguments[1], prototypes[subject])
    prototype = prototypes.get(subject) or prototypes.get(f"{subject}.prototype")
    if prototype is None or not _LINKS.fullmatch(callee):
        return False
    prototype.bases[:] = [_class_of(context, arguments[1])]
    return True


def _absorb_object(context: Context, value: Node, prototype: Prototype) -> bool:
    entries = parts(value)
    if value.type != "object" or any(entry.type == "spread_element" for entry in entries):
        return False
    for entry in entries:
        name = name_of(
            context, entry.child_by_field_name("key") or entry.child_by_field_name("name") or entry
        )
        if name != "constructor":
            prototype.members.append(([name], entry.child_by_field_name("value") or entry))
    return True


def _absorb_base(context: Context, value: Node, prototype: Prototype) -> bool:
    base = value.child_by_field_name("constructor")
    if context.text(value.child_by_field_name("function")) == "Object.create":
        base = first_part(value.child_by_field_name("arguments"))
    if base is not None and base.type != "null":
        prototype.bases.append(_class_of(context, base))
    return base is not None


def _class_of(context: Context, node: Node) -> Node:
    """`Base`, given that or `Base.prototype`."""
    is_prototype = context.text(node.child_by_field_name("property")) == "prototype"
    return (node.child_by_field_name("object") or node) if is_prototype else node
