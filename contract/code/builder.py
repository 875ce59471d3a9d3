"""Assemble a module's IR, keeping the books on scopes so that no lowering has to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from contract.code import ir


@dataclass(slots=True)
class _Scope:
    """A function or class whose body is being lowered."""

    name: str
    index: int
    is_class: bool
    declared: set[str] = field(default_factory=set)
    used: set[str] = field(default_factory=set)
    # Variables that an assignment here does not make local.
    outer: set[str] = field(default_factory=set)
    written_members: set[tuple[str, str]] = field(default_factory=set)
    fields: dict[str, ir.Expression] = field(default_factory=dict)
    writers: dict[str, list[int]] = field(default_factory=dict)
    # Inner functions' lists of captured names, each with the free names that are still unplaced.
    open_captures: list[tuple[list[str], set[str]]] = field(default_factory=list)


class ModuleBuilder:
    """A lowering reports names and definitions here as it meets them, and ends with `finish`."""

    def __init__(self) -> None:
        self._functions: dict[int, ir.Function] = {}
        self._classes: dict[int, ir.Class] = {}
        self._function_count = 0
        self._class_count = 0
        self._scopes = [_Scope("", -1, is_class=False)]
        self._imports: dict[tuple[str, str], None] = {}
        self._wildcards: list[str] = []
        self._rebound: dict[str, list[int]] = {}
        self._methods: dict[str, list[int]] = {}
        self._temporaries = 0

    @property
    def in_class_body(self) -> bool:
        return self._scopes[-1].is_class

    def use(self, name: str, at: ir.Span) -> ir.Name:
        self._scopes[-1].used.add(name)
        return ir.Name(name, at)

    def declare(self, name: str, at: ir.Span) -> ir.Name:
        """A name that is local to the current function or class."""
        self._scopes[-1].declared.add(name)
        return ir.Name(name, at)

    def rebind_outer(self, name: str) -> None:
        """Note that assignments to `name` here may go to an enclosing scope."""
        scope = self._scopes[-1]
        if name not in scope.outer and scope.index >= 0 and not scope.is_class:
            self._rebound.setdefault(name, []).append(scope.index)
        scope.outer.add(name)
        scope.used.add(name)

    def temporary(self) -> ir.Name:
        self._temporaries += 1
        return self.declare(f"%{self._temporaries}", 0)

    def import_module(self, specifier: str, member: str = "") -> ir.Import:
        self._imports[specifier, member] = None
        return ir.Import(specifier)

    def import_everything(self, specifier: str) -> None:
        self.import_module(specifier)
        self._wildcards.append(specifier)

    def assign(self, target: ir.Expression, value: ir.Expression, at: ir.Span) -> ir.Assign:
        if isinstance(target, ir.Member) and isinstance(target.owner, ir.Name):
            self._scopes[-1].written_members.add((target.owner.name, target.name))
        return ir.Assign(target, value, at)

    def declare_field(self, name: str, annotation: ir.Expression) -> None:
        """Give a field of the innermost class its type."""
        next(scope for scope in reversed(self._scopes) if scope.is_class).fields[name] = annotation

    def begin_function(self, name: str) -> None:
        self._scopes.append(_Scope(name, self._function_count, is_class=False))
        self._function_count += 1

    def end_function(
        self,
        at: ir.Span,
        parameters: list[ir.Parameter],
        body: list[ir.Statement],
        receiver: ir.Receiver = ir.Receiver.NONE,
        returns: ir.Expression | None = None,
    ) -> ir.Closure:
        symbol = self._symbol()
        scope = self._scopes.pop()
        parent = self._scopes[-1]
        local = scope.declared.union(parameter.name for parameter in parameters) - scope.outer
        for inner_captured, free in scope.open_captures:
            inner_captured.extend(sorted(free & local))
            free.difference_update(local)
        captured: list[str] = []
        if parent.is_class:
            self._methods.setdefault(scope.name, []).append(parent.index)
            if receiver and parameters:
                for variable, member in sorted(scope.written_members):
                    if variable == parameters[0].name:
                        parent.writers.setdefault(member, []).append(scope.index)
        else:
            free = scope.used - local
            parent.used |= free
            parent.written_members |= {pair for pair in scope.written_members if pair[0] in free}
            parent.open_captures += [*scope.open_captures, (captured, free)]
        self._functions[scope.index] = ir.Function(
            name=scope.name,
            symbol=symbol,
            at=at,
            parameters=parameters,
            body=body,
            receiver=receiver,
            owner=next((outer.index for outer in reversed(self._scopes) if outer.is_class), None),
            nested=not parent.is_class and len(self._scopes) > 1,
            captured=captured,
            returns=returns,
        )
        return ir.Closure(scope.index)

    def begin_class(self, name: str) -> None:
        self._scopes.append(_Scope(name, self._class_count, is_class=True))
        self._class_count += 1

    def end_class(self, at: ir.Span, bases: list[ir.Expression], body: list[ir.Statement]) -> ir.ClassValue:
        symbol = self._symbol()
        scope = self._scopes.pop()
        self._classes[scope.index] = ir.Class(
            scope.name, symbol, at, bases, _namespace(body), scope.fields, scope.writers
        )
        return ir.ClassValue(scope.index)

    def finish(self, body: list[ir.Statement], faults: ir.Faults) -> tuple[ir.Outline, ir.Module]:
        module = ir.Module(
            _namespace(body),
            [self._functions[index] for index in range(self._function_count)],
            [self._classes[index] for index in range(self._class_count)],
            self._wildcards,
            self._rebound,
        )
        return ir.Outline(list(self._imports), self._methods, faults), module

    def _symbol(self) -> str:
        return ".".join(scope.name for scope in self._scopes[1:])


def _namespace(body: list[ir.Statement]) -> ir.Namespace:
    bindings: dict[str, list[int]] = {}
    for position, statement in enumerate(body):
        for name in dict.fromkeys(_names_set([statement])):
            bindings.setdefault(name, []).append(position)
    for position, statement in enumerate(body):
        # A bare method call may alter its receiver, as `parser.setFeature(...)` does. Chains such as
        # `app.route(...)(view)` and calls on imported modules bind nothing, so they are left out.
        for step in statement.body if isinstance(statement, ir.Try) else [statement]:
            match step:
                case ir.Call(callee=ir.Member(owner=ir.Name(name=name))) if name in bindings:
                    if isinstance(first := body[bindings[name][0]], ir.Assign) and _is_mutable(first.value):
                        bindings[name].append(position)
    return ir.Namespace(body, {name: sorted(set(positions)) for name, positions in bindings.items()})


def _is_mutable(value: ir.Expression) -> bool:
    return isinstance(value, ir.Call | ir.Sequence | ir.Mapping | ir.Typed)


def _names_set(body: list[ir.Statement]) -> Iterator[str]:
    for statement in body:
        match statement:
            case ir.Assign():
                yield from _roots(statement.target)
            case ir.If():
                yield from _names_set(statement.then + statement.otherwise)
            case ir.While() | ir.Block():
                yield from _names_set(statement.body)
            case ir.ForEach():
                yield from _roots(statement.target)
                yield from _names_set(statement.body)
            case ir.Try():
                yield from _names_set(statement.body + statement.otherwise + statement.cleanup)
                for handler in statement.handlers:
                    yield from _names_set(handler.body)


def _roots(target: ir.Expression) -> Iterator[str]:
    match target:
        case ir.Name():
            yield target.name
        case ir.Member() | ir.Item():
            yield from _roots(target.owner)
        case ir.Spread():
            yield from _roots(target.value)
        case ir.Sequence():
            for item in target.items:
                yield from _roots(item)
