"""Lower Python's statements and definitions."""

from __future__ import annotations

from collections.abc import Callable

import tree_sitter_python
from tree_sitter import Language, Node, Parser

from contract.code import ir, recovery
from contract.code.languages.python.expressions import ExpressionLowering, parts_of
from contract.code.languages.python.patterns import lower_match
from contract.code.syntax import span_of

_GRAMMAR = Language(tree_sitter_python.language())
# The grammar predates defaults for type parameters, which say nothing about values.
_HARMLESS_ERRORS = frozenset({"type_parameter", "type_alias_statement"})
_RECEIVERS = {
    "staticmethod": ir.Receiver.NONE,
    "classmethod": ir.Receiver.CLASS,
    "property": ir.Receiver.PROPERTY,
    "cached_property": ir.Receiver.PROPERTY,
}

Body = list[ir.Statement]


def lower_module(source: bytes) -> tuple[ir.Outline, ir.Module]:
    root, faults = recovery.parse(Parser(_GRAMMAR), source, harmless=_HARMLESS_ERRORS)
    lowering = StatementLowering(source)
    return lowering.builder.finish(lowering.block(root), faults)


class StatementLowering(ExpressionLowering):
    def block(self, node: Node | None) -> Body:
        body: Body = []
        for child in node.named_children if node else ():
            lower = _STATEMENTS.get(child.type)
            body += lower(self, child) if lower else [self.expression(child)]
        return body

    def _nothing(self, _node: Node) -> Body:
        return []

    def _block_in(self, node: Node | None, field: str = "body") -> Body:
        return self.block(node.child_by_field_name(field)) if node else []

    def _value_of(self, node: Node) -> ir.Expression:
        parts = parts_of(node)
        return self.expression(parts[0]) if parts else ir.NOTHING

    def _expression_statement(self, node: Node) -> Body:
        first = node.named_child(0)
        # A docstring is dropped, but an f-string may call something.
        if first and first.type == "string" and any(part.type == "interpolation" for part in first.children):
            return [self.expression(first)]
        return self.block(node)

    def _assignment(self, node: Node) -> Body:
        at, right = span_of(node), node.child_by_field_name("right")
        targets = [self.target(node.child_by_field_name("left"))]
        while right is not None and right.type == "assignment":
            targets.append(self.target(right.child_by_field_name("left")))
            right = right.child_by_field_name("right")
        value = self.expression(right)
        if annotation := self.optional_field(node, "type"):
            if self.builder.in_class_body and isinstance(targets[0], ir.Name):
                self.builder.declare_field(targets[0].name, annotation)
            if right is None:
                return []
            value = ir.Typed(value, annotation)
        if len(targets) == 1:
            return [self.builder.assign(targets[0], value, at)]
        shared = self.builder.temporary()
        return [
            self.builder.assign(target, value if target is shared else shared, at)
            for target in (shared, *targets)
        ]

    def _augmented_assignment(self, node: Node) -> Body:
        left, operator = node.child_by_field_name("left"), node.child_by_field_name("operator")
        operands = [self.expression(left), self.field(node, "right")]
        value = ir.Operation(operator.type[:-1] if operator else "", operands, span_of(node))
        return [self.builder.assign(self.target(left), value, span_of(node))]

    def _assert(self, node: Node) -> Body:
        return [ir.If(self._value_of(node), [], [ir.Raise(ir.UNKNOWN)])]

    def _exec(self, node: Node) -> Body:
        at = span_of(node)
        return [ir.Call(ir.Name("exec", at), [self.field(node, "code")], [], at)]

    def _if(self, node: Node) -> Body:
        body: Body = []
        otherwise = body
        for clause in (node, *node.children_by_field_name("alternative")):
            if clause.type == "else_clause":
                otherwise += self._block_in(clause)
            else:
                branch = ir.If(self.field(clause, "condition"), self._block_in(clause, "consequence"), [])
                otherwise.append(branch)
                otherwise = branch.otherwise
        return body

    def _for(self, node: Node) -> Body:
        target, items = self.target(node.child_by_field_name("left")), self.field(node, "right")
        header = node.child_by_field_name("left") or node
        return [ir.ForEach(target, items, self._block_in(node), span_of(header)), *self._loop_else(node)]

    def _while(self, node: Node) -> Body:
        return [ir.While(self.field(node, "condition"), self._block_in(node)), *self._loop_else(node)]

    def _loop_else(self, node: Node) -> Body:
        body = self._block_in(node.child_by_field_name("alternative"))
        return [ir.If(ir.UNKNOWN, body, [])] if body else []

    def _try(self, node: Node) -> Body:
        statement = ir.Try(self._block_in(node), [], [], [])
        for clause in parts_of(node):
            if clause.type in ("except_clause", "except_group_clause"):
                statement.handlers.append(self._handler(clause))
            elif clause.type == "else_clause":
                statement.otherwise.extend(self._block_in(clause))
            elif clause.type == "finally_clause":
                statement.cleanup.extend(self.block(clause))
        return [statement]

    def _handler(self, clause: Node) -> ir.Handler:
        caught, alias = clause.children_by_field_name("value"), None
        if caught and caught[0].type == "as_pattern":
            caught, alias = parts_of(caught[0])[:1], caught[0].child_by_field_name("alias")
        elif len(caught) == 2 and self.text(caught[1]).islower() and caught[1].type == "identifier":
            # `except A, e` binds a name in Python 2; in Python 3.14 both would be classes.
            alias = caught.pop()
        if caught and caught[0].type == "tuple":
            caught = parts_of(caught[0])
        name = self.builder.declare(self.text(alias), 0).name if alias else None
        body = next((part for part in reversed(clause.named_children) if part.type == "block"), None)
        return ir.Handler(
            [self.expression(kind) for kind in caught], name, self.block(body), span_of(alias or clause)
        )

    def _with(self, node: Node) -> Body:
        body: Body = []
        suppresses = False
        for item in parts_of(parts_of(node)[0]):
            value = item.child_by_field_name("value") or item
            if value.type == "parenthesized_expression":
                value = parts_of(value)[0]
            if value.type == "as_pattern":
                manager = self.expression(value.named_child(0))
                body.append(
                    self.builder.assign(
                        self.target(value.child_by_field_name("alias")), manager, span_of(item)
                    )
                )
            else:
                body.append(self.expression(value))
                suppresses |= "suppress(" in self.text(value)
        inner = self._block_in(node)
        return body + ([ir.Try(inner, [ir.Handler([], None, [], 0)], [], [])] if suppresses else inner)

    def _decorated(self, node: Node) -> Body:
        definition = node.child_by_field_name("definition")
        decorators = [self._value_of(part) for part in node.named_children if part.type == "decorator"]
        if definition is None:
            return [*decorators]
        names = [getattr(decorator, "name", "") for decorator in decorators]
        if definition.type == "class_definition":
            (binding,) = self._class(definition)
        else:
            receiver = next((_RECEIVERS[name] for name in names if name in _RECEIVERS), ir.Receiver.INSTANCE)
            (binding,) = self._function(definition, receiver)
        assert isinstance(binding, ir.Assign)
        if "setter" in names or "deleter" in names:
            # The property keeps the name.
            return [binding.value]
        applied = [
            decorator for decorator, name in zip(decorators, names, strict=True) if name not in _RECEIVERS
        ]
        return [binding, ir.Decorate(applied, binding.target, binding.at)] if applied else [binding]

    def _function(self, node: Node, receiver: ir.Receiver = ir.Receiver.INSTANCE) -> Body:
        name = node.child_by_field_name("name") or node
        target = self.builder.declare(self.text(name), span_of(name))
        parameters = self.parameters(node.child_by_field_name("parameters"))
        returns = self.optional_field(node, "return_type")
        if not self.builder.in_class_body:
            receiver = ir.Receiver.NONE
        self.builder.begin_function(target.name)
        closure = self.builder.end_function(
            span_of(node), parameters, self._block_in(node), receiver, returns
        )
        return [ir.Assign(target, closure, target.at)]

    def _class(self, node: Node) -> Body:
        name, superclasses = (
            node.child_by_field_name("name") or node,
            node.child_by_field_name("superclasses"),
        )
        target = self.builder.declare(self.text(name), span_of(name))
        bases, keywords = self.arguments(superclasses) if superclasses else ([], [])
        self.builder.begin_class(target.name)
        body = self._block_in(node)
        if keywords:
            options = ir.Mapping([(ir.Constant(key), value) for key, value in keywords if key], target.at)
            body.append(ir.Assign(self.builder.declare(ir.CLASS_OPTIONS, target.at), options, target.at))
        return [ir.Assign(target, self.builder.end_class(span_of(node), bases, body), target.at)]

    def _outer_names(self, node: Node) -> Body:
        for name in parts_of(node):
            self.builder.rebind_outer(self.text(name))
        return []

    def _imported_names(self, node: Node) -> list[tuple[str, str | None]]:
        """Each dotted name, with its alias if it has one."""
        pairs: list[tuple[str, str | None]] = []
        for part in node.children_by_field_name("name"):
            alias = part.child_by_field_name("alias")
            pairs.append(
                (self.text(part.child_by_field_name("name") or part), self.text(alias) if alias else None)
            )
        return pairs

    def _import(self, node: Node) -> Body:
        body: Body = []
        for dotted, alias in self._imported_names(node):
            module, package = self.builder.import_module(dotted), dotted.partition(".")[0]
            value = module if alias else ir.Import(package)
            body.append(ir.Assign(self.builder.declare(alias or package, 0), value, 0))
        return body

    def _import_from(self, node: Node) -> Body:
        specifier = self.text(node.child_by_field_name("module_name") or node)
        names = self._imported_names(node)
        if not names:
            self.builder.import_everything(specifier)
        body: Body = []
        for name, alias in names:
            value = ir.Member(self.builder.import_module(specifier, name), name, span_of(node))
            body.append(ir.Assign(self.builder.declare(alias or name, 0), value, 0))
        return body


_STATEMENTS: dict[str, Callable[[StatementLowering, Node], Body]] = {
    "expression_statement": StatementLowering._expression_statement,
    "assignment": StatementLowering._assignment,
    "augmented_assignment": StatementLowering._augmented_assignment,
    "return_statement": lambda lowering, node: [ir.Return(lowering._value_of(node), span_of(node))],
    "raise_statement": lambda lowering, node: [ir.Raise(lowering._value_of(node))],
    "break_statement": lambda *_: [ir.Jump(leaves_loop=True)],
    "continue_statement": lambda *_: [ir.Jump(leaves_loop=False)],
    "assert_statement": StatementLowering._assert,
    "if_statement": StatementLowering._if,
    "match_statement": lambda lowering, node: lower_match(lowering, node, lowering.block),
    "for_statement": StatementLowering._for,
    "while_statement": StatementLowering._while,
    "try_statement": StatementLowering._try,
    "with_statement": StatementLowering._with,
    "function_definition": StatementLowering._function,
    "class_definition": StatementLowering._class,
    "decorated_definition": StatementLowering._decorated,
    "import_statement": StatementLowering._import,
    "import_from_statement": StatementLowering._import_from,
    "global_statement": StatementLowering._outer_names,
    "nonlocal_statement": StatementLowering._outer_names,
    "exec_statement": StatementLowering._exec,
    "block": StatementLowering.block,
    "ERROR": StatementLowering.block,
    **dict.fromkeys(
        ("comment", "pass_statement", "future_import_statement", "type_alias_statement", "string"),
        StatementLowering._nothing,
    ),
}
