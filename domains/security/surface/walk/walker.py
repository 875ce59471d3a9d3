"""Execute statements, on every path that a request can take."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from contract.code import ir
from domains.security.surface.checks import NOTHING_PROVED, Checks, Fault, Proof, on_all, proves
from domains.security.surface.leads import last_name
from domains.security.surface.trace import Action
from domains.security.surface.walk import (
    calls,
    conditions,
    library,
    members,
    memory,
    queries,
    replies,
)
from domains.security.surface.walk.expressions import Evaluator
from domains.security.surface.walk.globals import Globals, class_of
from domains.security.surface.walk.meanings import (
    REQUEST,
    RESPONSE,
    UNKNOWN,
    Meaning,
    Scope,
    constant,
    derived,
    holding,
    join,
)
from domains.security.surface.walk.state import Arguments

_SHORTEST_CHECK = 2


class _Ending(NamedTuple):
    proved: Checks
    variables: dict[str, Meaning]


def assemble(known: Globals, scope: Scope, node: ir.Expression) -> Meaning:
    """Evaluate an expression of wiring code: it makes guards and handlers, and runs none."""
    walker = Walker(known, scope)
    walker.is_assembling = True
    return walker.evaluate(node)


class Walker(Evaluator):
    def execute(self, body: list[ir.Statement]) -> None:
        for statement in body:
            if not self.is_live:
                return
            self.executions[type(statement)](self, statement)

    def _call_for_effect(self, node: ir.Call | ir.Await) -> None:
        value = self.evaluate(node)
        if value.awaited:
            self.note_lapse(Fault.NOT_AWAITED, value.awaited[1] | value.awaited[0].if_true)
        elif self.is_live and not value.query and self._is_question(node):
            self.note_lapse(Fault.IGNORED, value.if_true | value.if_false)

    def _is_question(self, node: ir.Call | ir.Await) -> bool:
        """Whether a call is made for its answer. A password is also checked just to take the same time."""
        name = last_name(node.value if isinstance(node, ir.Await) else node)
        words = self.vocabulary.of_word(name)
        return not words.isdisjoint(("question", "guard")) and not proves(self.proved, Proof.NO_ACCOUNT)

    def _assign(self, node: ir.Assign) -> None:
        value = self.evaluate(node.value)
        self.at = node.at or self.at
        self._store(node.target, value)

    def _store(self, target: ir.Expression, value: Meaning) -> None:
        if isinstance(target, ir.Name):
            self.scope.variables[target.name] = value
        elif isinstance(target, ir.Sequence):
            for position, item in enumerate(target.items):
                self._store(item, members.read(self, value, position) if value.fields else value)
        elif isinstance(target, ir.Member | ir.Item):
            at, owner = self.at, self.evaluate(target.owner)
            key = constant(target.name) if isinstance(target, ir.Member) else self.evaluate(target.key)
            self.at = at
            self._store_in(target.owner, owner, key, value)

    def _store_in(self, place: ir.Expression, owner: Meaning, key: Meaning, value: Meaning) -> None:
        name = f"{owner.name}.{key.text}"
        sorts = self.vocabulary.of_name(name)
        if "status-field" in sorts and owner.name in (REQUEST, RESPONSE):
            self.prove(replies.verdict_of_status(self, value))
        elif "body-field" in sorts:
            replies.send(self, value, UNKNOWN.verdict)
        elif owner.query and key.text:
            queries.set_field(self, owner, key.text, value)
        elif owner.name in (REQUEST, "self"):
            library.leave(self, name, value)
        elif owner.is_in_memory:
            memory.store(self, owner, key, value)
        elif isinstance(place, ir.Name) and (scope := self.scope.holding(place.name)):
            is_known = self.is_typed and not self.in_handler and proves(self.proved, Proof.AUTHENTICATED)
            if is_known and "principal" in self.vocabulary.of_word(key.text or ""):
                value = members.caller(self, "")
            fields = {**(owner.fields or {}), key.text or -1: value}
            scope.variables[place.name] = replace(
                owner, origins=owner.origins | holding(fields).origins, fields=fields
            )
        elif isinstance(place, ir.Name) and "cache" in self.vocabulary.of_word(place.name):
            self.trace.cachings.append(library.caching(self, key, value.origins))

    def _append(self, node: ir.Append) -> None:
        self.scope.variables[node.name] = holding({0: self.evaluate(node.value)})

    def _decorate(self, node: ir.Decorate) -> None:
        """An inner function's decorators matter only for what they copy onto it."""

    def _if(self, node: ir.If) -> None:
        is_assertion = not node.then and node.otherwise[:1] and _raises_nothing(node.otherwise[0])
        if is_assertion:
            # Assertions can be switched off, and one that fails is a crash, so they guard nothing.
            return
        marks = dict(self.trace.marks)
        test = self._test(node.test)
        if all(self._is_logging(each) for each in (*node.then, *node.otherwise)):
            # A test on which nothing hangs is no sign of what the handler means to do.
            self.trace.marks = marks
        if proves(test.if_true | test.if_false, Proof.WITHIN_LIMIT):
            self.mark("counts-attempts")
        if self.guard and not self.in_handler and conditions.is_setting(test) and not node.otherwise:
            self._as_configured(node.then)
            return
        start, site = _Ending(self.proved, self.scope.variables), self.site
        endings: dict[bool, _Ending] = {}
        denied_on = None
        # The side that denies goes first, since the other side's proof may rest on it.
        sides = [(True, node.then), (False, node.otherwise)]
        for outcome, body in sides[::-1] if _is_shorter(node.otherwise, node.then) else sides:
            if test.truth is (not outcome):
                continue
            self.proved, self.scope.variables, self.is_live = start.proved, dict(start.variables), True
            if denied_on is not None:
                self.at = site.at
                self.prove(conditions.proved_by_denial(self, test, denied_on))
            self.prove(test.proofs(outcome))
            self._refine(node.test, outcome)
            exits, operations = len(self.scope.exits), len(self.trace.operations)
            self.execute(body)
            ways_out = [proved | value.verdict for proved, value in self.scope.exits[exits:]] or [self.proved]
            works = any(each.action is not Action.READ for each in self.trace.operations[operations:])
            if (
                body
                and proves(on_all(ways_out) - start.proved, Proof.DENIED)
                and not (works and proves(test.proofs(outcome), Proof.AUTHENTICATED))
            ):
                denied_on = outcome
                self.trace.gates.append(test.proofs(not outcome))
                if self.guard and not self.in_handler and proves(on_all(ways_out), Proof.ANONYMOUS):
                    self.trace.partial_guards.add(self.guard)
            if self.is_live and not self.in_handler and proves(self.proved - start.proved, Proof.ABORTED):
                # Nothing that follows can let the request through, so this path is as good as ended.
                self.scope.exits.append((self.proved, UNKNOWN))
            elif self.is_live:
                endings[outcome] = _Ending(self.proved, self.scope.variables)
        carries_on = denied_on in endings and proves(endings[bool(denied_on)].proved, Proof.DENIED)
        if carries_on and (not denied_on) in endings and not (node.then and node.otherwise):
            self.proved = start.proved
            self.note_lapse(Fault.NOT_FINAL, endings[not denied_on].proved - start.proved)
        self._merge(list(endings.values()))
        if conditions.is_setting(test) and True in endings:
            # A check of uploads that the operator can switch off is taken to be on.
            self.prove(frozenset(each for each in endings[True].proved if each.proof is Proof.FILE_TYPE))

    def _is_logging(self, statement: ir.Statement) -> bool:
        match statement:
            case ir.Call(callee=ir.Member(owner=ir.Name(name=owner), name=name)):
                return "logs" in self.vocabulary.of_name(f"{owner}.{name}")
        return False

    def _as_configured(self, body: list[ir.Statement]) -> None:
        """In a guard, a setting that lets everyone by is taken to be off, one that adds a check to be on."""
        if not isinstance(body[-1] if body else None, ir.Return | ir.Raise) or len(body) > _SHORTEST_CHECK:
            start = _Ending(self.proved, dict(self.scope.variables))
            self.execute(body)
            if not self.is_live:
                self._merge([start])

    def _refine(self, test: ir.Expression, outcome: bool) -> None:
        """A variable that was tested is true, or false, on this side."""
        match test:
            case ir.Name(name=name) if name in self.scope.variables:
                self.scope.variables[name] = replace(self.scope.variables[name], truth=outcome)
            case ir.Not(value=inner):
                self._refine(inner, not outcome)
            case ir.Logical(conjunction=conjunction, left=left, right=right):
                if conjunction == outcome or self._is_certainly(left, conjunction):
                    self._refine(right, outcome)
                if conjunction == outcome:
                    self._refine(left, outcome)

    def _is_certainly(self, node: ir.Expression, outcome: bool) -> bool:
        if isinstance(node, ir.Not):
            return self._is_certainly(node.value, not outcome)
        return isinstance(node, ir.Name | ir.Member) and self.evaluate(node).truth is outcome

    def _merge(self, endings: list[_Ending]) -> None:
        self.is_live = bool(endings)
        if not endings:
            return
        self.proved, self.scope.variables = endings[0]
        if len(endings) == 1:
            return
        self.proved = on_all([ending.proved for ending in endings])
        first, *others = [ending.variables for ending in endings]
        changed = {name for other in others for name, value in other.items() if first.get(name) is not value}
        for name in changed:
            paths = [
                (each.proved - self.proved, each.variables[name])
                for each in endings
                if name in each.variables
            ]
            first[name] = conditions.join_identities(self, paths)

    def _loop(self, node: ir.While | ir.ForEach) -> None:
        """One pass shows what a loop does. What it proves may not hold if it makes none."""
        if isinstance(node, ir.ForEach):
            items = self.evaluate(node.items)
            each = [(UNKNOWN.if_true, item) for item in items.items()]
            if items.is_in_memory:
                each = [(NOTHING_PROVED, items := memory.look_up(self, items, UNKNOWN))]
            self._store(node.target, join(each) if items.fields or items.query else derived([items]))
        else:
            self.evaluate(node.test)
        skipped = _Ending(self.proved, dict(self.scope.variables))
        self.execute(node.body)
        self._merge([_Ending(self.proved if self.is_live else skipped.proved, self.scope.variables), skipped])

    def _jump(self, _node: ir.Jump) -> None:
        self.is_live = False

    def _try(self, node: ir.Try) -> None:
        start = _Ending(self.proved, dict(self.scope.variables))
        self.execute(node.body)
        on_error = {**self.scope.variables, **start.variables}
        self.execute(node.otherwise)
        endings = [_Ending(self.proved, self.scope.variables)] if self.is_live else []
        for handler in node.handlers:
            self.proved, self.scope.variables, self.is_live = start.proved, dict(on_error), True
            self.at = handler.at or self.at
            if handler.name:
                self.scope.variables[handler.name] = Meaning("error")
            if any("absence" in self.vocabulary.of_name(last_name(kind)) for kind in handler.caught):
                self.prove(self._proofs_of_absence())
            self.execute(handler.body)
            if self.is_live:
                endings.append(_Ending(self.proved, self.scope.variables))
        self._merge(endings)
        self.execute(node.cleanup)

    def _proofs_of_absence(self) -> Checks:
        latest = self.trace.operations[-1:]
        return queries.record_of(self, latest[0]).if_false if latest else UNKNOWN.if_false

    def _return(self, node: ir.Return) -> None:
        self.at = node.at or self.at
        value = calls.settled(self, self.evaluate(node.value))
        if not self.is_live:
            return
        self.at = node.at or self.at
        if value.fields and (verdict := replies.verdict_of_result(self, value)):
            value = replace(value, verdict=verdict)
        if self.scope.replies and value.name != RESPONSE and value.constant is not None:
            replies.send(self, value, value.verdict)
        self.scope.exits.append((self.proved, value))
        self.is_live = False

    def _raise(self, node: ir.Raise) -> None:
        error = self.evaluate(node.value)
        own = error.code and class_of(error.code)
        name = own.definition.name if own else error.name
        self.prove(
            error.verdict or replies.verdict_of(self, name, Arguments(list(error.arguments), {}), raised=True)
        )
        self.is_live = False

    executions: ClassVar[dict[type, Callable[[Any, Any], object]]] = {
        **Evaluator.evaluations,
        ir.Call: _call_for_effect,
        ir.Await: _call_for_effect,
        ir.Assign: _assign,
        ir.Append: _append,
        ir.Decorate: _decorate,
        ir.If: _if,
        ir.While: _loop,
        ir.ForEach: _loop,
        ir.Jump: _jump,
        ir.Try: _try,
        ir.Return: _return,
        ir.Raise: _raise,
    }


def _raises_nothing(statement: ir.Statement) -> bool:
    return (
        isinstance(statement, ir.Raise)
        and isinstance(statement.value, ir.Opaque)
        and not statement.value.parts
    )


def _is_shorter(otherwise: list[ir.Statement], then: list[ir.Statement]) -> bool:
    """Whether the `else` side looks the more like a refusal: it alone is one plain statement."""
    return (
        len(otherwise) == 1
        and not isinstance(otherwise[0], ir.If)
        and (len(then) > 1 or not then or isinstance(then[0], ir.If))
    )
