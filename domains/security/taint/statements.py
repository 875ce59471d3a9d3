"""Execute statements: follow every path that can be taken, and join the paths where they meet."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from msgspec.structs import replace

from contract.code import ir
from domains.security.taint import containers, entries, guards, library, members
from domains.security.taint.catalog import Api
from domains.security.taint.expressions import Evaluator
from domains.security.taint.frame import Variables
from domains.security.taint.invocation import Invocation
from domains.security.taint.referents import ClassRef, Foreign, FunctionRef
from domains.security.taint.values import NO_CONSTANT, UNKNOWN, Value, doubted, join, loosened

if TYPE_CHECKING:
    from domains.security.taint.engine import Engine

_MOST_PASSES = 3
_MOST_VIEWS = 4
_MOST_STATES_IN_TRY = 8
# Inner loops are gone through on each pass of the outer ones, so the deepest get a single pass.
_MOST_REPEATED_DEPTH = 3


class Exit(NamedTuple):
    """One way out of a function."""

    value: Value
    variables: Variables


@dataclass(slots=True)
class _Loop:
    breaks: list[Variables] = field(default_factory=list)
    continues: list[Variables] = field(default_factory=list)


class Interpreter(Evaluator):
    def __init__(
        self,
        engine: Engine,
        path: str,
        function: ir.Function | None,
        in_class: ClassRef | None,
        is_lookup: bool,
    ) -> None:
        super().__init__(engine, path, function, in_class, is_lookup)
        self.exits: list[Exit] = []
        self._loops: list[_Loop] = []
        # For each `try` under way, the states in which its body has raised.
        self._raised: list[list[Variables]] = []

    def execute(self, body: list[ir.Statement]) -> None:
        executions = self.executions
        for statement in body:
            if not self.is_live:
                return
            executions[type(statement)](self, statement)

    def _call_for_effect(self, node: ir.Call) -> None:
        self._call(node, is_discarded=True)

    def _assign(self, node: ir.Assign) -> None:
        value = self.evaluate(node.value)
        if value.taints:
            # Checking the new name also checks the place that the value was read from.
            views = guards.facts_about(self, value, node.value, self.kinds.injection)
            value = replace(value, views=views[:1] + views[1:][-_MOST_VIEWS:])
        self._store(node.target, value, node.at)

    def _store(self, target: ir.Expression, value: Value, at: ir.Span) -> None:
        if isinstance(target, ir.Name):
            self._store_in_variable(target.name, value, at)
        elif isinstance(target, ir.Sequence):
            self._unpack(target.items, value, at)
        elif isinstance(target, ir.Member | ir.Item):
            owner = self.evaluate(target.owner)
            key = Value(constant=target.name) if isinstance(target, ir.Member) else self.evaluate(target.key)
            self.named(key.key, value, at)
            if isinstance(target, ir.Item):
                self.named(getattr(target.owner, "name", None), value, at)
            members.note_write(self, owner, key, value, at)
            if key.taints and all([taint.live & self.kinds.masks["narrowed"] for taint in key.taints]):
                key, value = doubted(key), doubted(value)
            self.write_back(target.owner, containers.stored(owner, key, self._traced(value, key.key, at)))

    def _store_in_variable(self, name: str, value: Value, at: ir.Span) -> None:
        if at and not name.startswith("%"):
            self.named(name, value, at)
            value = self._traced(value, name, at)
            if self.function is None:
                members.note_write(self, self.catalog.globals.value, Value(constant=name), value, at)
        self.bind(name, value)

    def _traced(self, value: Value, name: object, at: ir.Span) -> Value:
        if not value.taints:
            return value
        note = f"stored in `{name}`" if isinstance(name, str) and name.isidentifier() else "stored"
        return replace(value, taints=tuple([taint.through(self.path, at, note) for taint in value.taints]))

    def _unpack(self, targets: list[ir.Expression], value: Value, at: ir.Span) -> None:
        is_past_spread = False
        for position, target in enumerate(targets):
            if isinstance(target, ir.Spread):
                is_past_spread = True
                self._store(target.value, containers.sequence_of(containers.any_element(value)), at)
            else:
                element = containers.at_key(value, position - len(targets) if is_past_spread else position)
                self._store(target, element, at)

    def _append(self, node: ir.Append) -> None:
        self.variables[node.name] = containers.unordered(self.lookup(node.name), [self.evaluate(node.value)])

    def _decorate(self, node: ir.Decorate) -> None:
        if self.is_lookup:
            return
        subject = self.evaluate(node.subject)
        for expression in reversed(node.decorators):
            decorator = self.evaluate(expression)
            result = self.call(decorator, Invocation(node.at, [subject]))
            self.is_live = True
            if any(isinstance(referent, FunctionRef) for referent in result.referents):
                subject = join(
                    subject,
                    replace(
                        result, referents=tuple(r for r in result.referents if not isinstance(r, Foreign))
                    ),
                )

    def _if(self, node: ir.If) -> None:
        outcomes = []
        for outcome, variables in self.sides(guards.as_test(self, node.test)):
            self.variables, self.is_live = variables, True
            self.execute(node.then if outcome else node.otherwise)
            if self.is_live:
                outcomes.append(self.variables)
        self.rejoin(outcomes)

    def _while(self, node: ir.While) -> None:
        def begin_pass(endings: list[Variables]) -> bool:
            test, start = guards.as_test(self, node.test), self.variables
            # A counter is constant only on the first pass, so only a literal can rule a side out.
            test = test if isinstance(node.test, ir.Constant) else replace(test, constant=NO_CONSTANT)
            if self.branch(start, test, False):
                endings.append(self.variables)
            return self.branch(start, test, True)

        self._repeat(begin_pass, node.body)

    def _for_each(self, node: ir.ForEach) -> None:
        element = loosened(containers.any_element(self.evaluate(node.items)))

        def begin_pass(endings: list[Variables]) -> bool:
            endings.append(self.variables.copy())
            self._store(node.target, element, node.at)
            return True

        self._repeat(begin_pass, node.body)

    def _repeat(self, begin_pass: Callable[[list[Variables]], bool], body: list[ir.Statement]) -> None:
        """Go through a loop until a pass teaches nothing new."""
        loop = _Loop()
        self._loops.append(loop)
        passes = _MOST_PASSES if len(self._loops) <= _MOST_REPEATED_DEPTH else 1
        if passes == 1:
            # A constant might not survive the passes that are left out, so none decides a branch.
            self.variables = {
                name: value if name.startswith("%") else loosened(value)
                for name, value in self.variables.items()
            }
        for _ in range(passes):
            before = self.variables.copy()
            if begin_pass(loop.breaks):
                self.execute(body)
            else:
                self.is_live = False
            again = [*loop.continues, self.variables] if self.is_live else [*loop.continues]
            loop.continues.clear()
            self.rejoin([before.copy(), *again])
            if not again or all([_is_settled(value, self.variables[name]) for name, value in before.items()]):
                break
        if again:
            begin_pass(loop.breaks)
        self._loops.pop()
        self.rejoin(loop.breaks)

    def _jump(self, node: ir.Jump) -> None:
        if self._loops:
            loop = self._loops[-1]
            (loop.breaks if node.leaves_loop else loop.continues).append(self.variables.copy())
            self.is_live = False

    def _try(self, node: ir.Try) -> None:
        raised = [self.variables.copy()]
        self._raised.append(raised)
        for statement in node.body:
            self.execute([statement])
            if len(raised) < _MOST_STATES_IN_TRY or statement is node.body[-1]:
                raised.append(self.variables.copy())
        self._raised.pop()
        self.execute(node.otherwise)
        outcomes = [self.variables] if self.is_live else []
        self.rejoin(raised)
        on_error = self.variables
        for handler in node.handlers:
            self.variables, self.is_live = on_error.copy(), True
            if handler.name:
                self.bind(handler.name, self._exception(handler))
            self.execute(handler.body)
            if self.is_live:
                outcomes.append(self.variables)
        self.rejoin(outcomes or [on_error])
        self.execute(node.cleanup)
        self.is_live = self.is_live and bool(outcomes)

    def _exception(self, handler: ir.Handler) -> Value:
        """What is caught. The models describe it as the operator `catch`, given the libraries' types."""
        api = self.catalog.operators.members.get("catch")
        types = [other for kind in handler.caught for other in self.evaluate(kind).referents]
        caught = (
            [Value(referents=tuple(other for other in types if isinstance(other, Api)))]
            if handler.caught
            else []
        )
        return library.apply(self, api.call, Invocation(handler.at, caught)) if api and api.call else UNKNOWN

    def _return(self, node: ir.Return) -> None:
        value = guards.as_test(self, node.value)
        if not self.is_live:
            return
        if self.function:
            self.named(self.function.name, value, node.at)
        if responder := self.variables.get(entries.RESPONDS):
            self.call(responder, Invocation(node.at, [value]))
        if value.taints and self.function:
            note = f"returned by `{self.function.name}`"
            value = replace(
                value, taints=tuple([taint.through(self.path, node.at, note) for taint in value.taints])
            )
        self.exits.append(Exit(value, self.variables.copy()))
        self.is_live = False

    def _raise(self, node: ir.Raise) -> None:
        self.evaluate(node.value)
        if self._raised:
            self._raised[-1].append(self.variables.copy())
        self.is_live = False

    executions: ClassVar[dict[type, Callable[[Any, Any], object]]] = {
        **Evaluator.evaluations,
        ir.Call: _call_for_effect,
        ir.Assign: _assign,
        ir.Append: _append,
        ir.Decorate: _decorate,
        ir.If: _if,
        ir.While: _while,
        ir.ForEach: _for_each,
        ir.Jump: _jump,
        ir.Try: _try,
        ir.Return: _return,
        ir.Raise: _raise,
    }


def _is_settled(before: Value, after: Value) -> bool:
    """Whether another pass could find anything new. It cannot if only texts have changed."""
    return before is after or (
        before.truth is after.truth
        and before.taints == after.taints
        and before.inner == after.inner
        and before.referents == after.referents
    )
