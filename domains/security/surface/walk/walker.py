"""Evaluate expressions and execute statements, on every path that a request can take."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from contract.code import ir
from domains.security.surface.checks import NOTHING_PROVED, Checks, Fault, Form, Guard, Proof, on_all, proves
from domains.security.surface.leads import last_name
from domains.security.surface.trace import Action, Source, comes_from
from domains.security.surface.walk import (
    calls,
    conditions,
    library,
    members,
    memory,
    queries,
    replies,
    stages,
)
from domains.security.surface.walk.globals import Globals, class_of
from domains.security.surface.walk.meanings import (
    REQUEST,
    RESPONSE,
    UNKNOWN,
    Meaning,
    Routine,
    Scope,
    constant,
    derived,
    holding,
    join,
    origins_of,
)
from domains.security.surface.walk.state import Arguments, Walk
from domains.security.taint.referents import FunctionRef
from domains.security.taint.values import Value

_HOLE = "\0"
_SHORTEST_CHECK = 2


class _Ending(NamedTuple):
    proved: Checks
    variables: dict[str, Meaning]


def assemble(known: Globals, scope: Scope, node: ir.Expression) -> Meaning:
    """Evaluate an expression of wiring code: it makes guards and handlers, and runs none."""
    walker = Walker(known, scope)
    walker.is_assembling = True
    return walker.evaluate(node)


class Walker(Walk):
    def call(self, callee: Meaning, arguments: Arguments) -> Meaning:
        return calls.call(self, callee, arguments)

    def run_guard(self, guard: Meaning) -> None:
        stages.run_guard(self, guard)

    def evaluate(self, node: ir.Expression) -> Meaning:
        return self.evaluations[type(node)](self, node)

    def execute(self, body: list[ir.Statement]) -> None:
        for statement in body:
            if not self.is_live:
                return
            self.executions[type(statement)](self, statement)

    # Expressions.

    def _constant(self, node: ir.Constant) -> Meaning:
        if self.proved and isinstance(node.value, str) and " " in node.value.strip():
            replies.note_message(self, node.value)
        return constant(node.value)

    def _name(self, node: ir.Name) -> Meaning:
        self.at = node.at or self.at
        scope: Scope | None = self.scope
        while scope:
            if value := scope.variables.get(node.name):
                return value
            if wired := scope.wired.get(node.name):
                return members.recognised(self, self.globals.meaning(wired, node.name))
            scope = scope.outer
        value = self.globals.named(self.scope.path, node.name)
        if "configuration" in self.vocabulary.of_word(node.name) and not value.routines and not value.model:
            return replace(value, name=node.name)
        return value if value.code and not value.name.islower() else members.recognised(self, value)

    def _import(self, node: ir.Import) -> Meaning:
        frame = self.engine.frame(self.scope.path, is_lookup=True)
        return self.globals.meaning(frame.evaluate(node), node.specifier)

    def _member(self, node: ir.Member) -> Meaning:
        owner = self.evaluate(node.owner)
        self.at = node.at or self.at
        return members.read(self, owner, node.name)

    def _item(self, node: ir.Item) -> Meaning:
        owner, key = self.evaluate(node.owner), self.evaluate(node.key)
        self.at = node.at or self.at
        if owner.is_in_memory:
            return memory.look_up(self, owner, key)
        if not isinstance(key.constant, str | int):
            choices = [(NOTHING_PROVED, held) for held in (owner.fields or {}).values() if held.routines]
            return join(choices) if choices else owner if owner.query else derived([owner, key])
        value = members.read(self, owner, key.constant)
        # Where a missing key raises, what is read by key is there.
        raises = value.may_be_absent and self.engine.unit(self.scope.path)[1].explicit_receiver
        return replace(value, may_be_absent=False) if raises else value

    def _call(self, node: ir.Call) -> Meaning:
        callee = node.callee
        if isinstance(callee, ir.Member) and isinstance(callee.owner, ir.Super):
            return self._call_super(callee.name, node)
        owner = self.evaluate(callee.owner if isinstance(callee, ir.Member) else callee)
        name = f"{owner.name}.{callee.name}" if isinstance(callee, ir.Member) else owner.name
        if "logs" in self.vocabulary.of_name(name):
            return UNKNOWN
        arguments = self._arguments(node)
        self.at = node.at or self.at
        if self.scope.is_handler and any([each.channel == "route" for each in origins_of(arguments.all)]):
            self.mark("uses-key")
        subject = next((given for given in arguments.positions[::-1] if given.routines), None)
        if isinstance(callee, ir.Member) and self._gathers(callee, owner, arguments):
            return UNKNOWN
        if self.is_assembling and subject:
            bare = replace(
                subject, routines=tuple(replace(each, is_wrapped=True) for each in subject.routines)
            )
            arguments = Arguments(
                [bare if given is subject else given for given in arguments.positions], arguments.keywords
            )
            subject = bare
        if isinstance(callee, ir.Member):
            result = calls.call_method(self, owner, callee.name, arguments)
        else:
            result = calls.call(self, owner, arguments)
        if self.is_assembling and subject and result.routines and not self.stack:
            return calls.credited(result, subject, Guard(Form.WRAPPER, last_name(callee), self.site))
        return result

    def _gathers(self, callee: ir.Member, owner: Meaning, arguments: Arguments) -> bool:
        """Add to a list or a mapping of the running function, if that is what a call does."""
        scope = isinstance(callee.owner, ir.Name) and self.scope.holding(callee.owner.name)
        if (
            not scope
            or owner.name
            or owner.fields is None
            or "gathers" not in self.vocabulary.of_name(callee.name)
        ):
            return False
        assert isinstance(callee.owner, ir.Name)
        added = enumerate(arguments.all, len(owner.fields))
        scope.variables[callee.owner.name] = holding(dict([*owner.fields.items(), *added]))
        return True

    def _call_super(self, name: str, node: ir.Call) -> Meaning:
        arguments = self._arguments(node)
        self.at = node.at or self.at
        function, receiver = self.scope.function, self._super(ir.Super())
        if self.guard and "view-hook" in self.vocabulary.of_name(name):
            self.passes.append(self.proved)
            return UNKNOWN
        own = function and self.engine.classes.owner_of(function)
        if own and (home := self.globals.home_of(own, name, skip=1)):
            method = self.globals.member(Value(referents=(home,)), name, home.path, name) or UNKNOWN
            routines = tuple(replace(routine, receiver=receiver) for routine in method.routines)
            return calls.call(self, replace(method, routines=routines), arguments)
        bases = self.globals.library_bases(own) if own and self.guard else []
        checks = frozenset().union(*(library.guard_checks(self, base) for base in bases))
        result = library.call(self, replace(receiver, code=None), f"{receiver.name}.{name}", arguments)
        return replace(result, if_true=checks) if checks else result

    def _arguments(self, node: ir.Call) -> Arguments:
        positions: list[Meaning] = []
        keywords: dict[str, Meaning] = {}
        for argument in node.arguments:
            value = self.evaluate(argument)
            if isinstance(argument, ir.Spread) and value.fields is not None:
                positions += value.fields.values()
            else:
                positions.append(value)
        for keyword, argument in node.keywords:
            value = self.evaluate(argument)
            if keyword is None and value.fields is not None:
                keywords.update({str(key): held for key, held in value.fields.items()})
            else:
                keywords[keyword or ""] = value
        return Arguments(positions, keywords)

    def _operation(self, node: ir.Operation) -> Meaning:
        operands = [self.evaluate(operand) for operand in node.operands]
        self.at = node.at or self.at
        if node.operator == "==" and len(operands) == 2:
            return conditions.equality(self, *operands)
        if node.operator == "in" and len(operands) == 2 and operands[1].is_in_memory:
            return conditions.truth_of(memory.look_up(self, operands[1], operands[0]))
        if node.operator == "in" and len(operands) == 2:
            return conditions.membership(self, *operands)
        if node.operator == "%" and operands[0].text:
            return replace(derived(operands), subject=operands[0].text, arguments=tuple(operands[1].items()))
        if node.operator == "+":
            return _concatenated(operands)
        if node.operator in ("|", "&"):
            return replace(holding(dict(enumerate(operands))), query=operands[0].query)
        if node.operator in (">", ">=", "<", "<="):
            return conditions.ordering(self, node.operator, operands[0], operands[-1])
        return derived(operands)

    def _interpolation(self, node: ir.Interpolation) -> Meaning:
        return _concatenated([self.evaluate(part) for part in node.parts])

    def _test(self, node: ir.Expression) -> Meaning:
        return conditions.as_test(self, self.evaluate(node))

    def _not(self, node: ir.Not) -> Meaning:
        return conditions.negation(self._test(node.value))

    def _logical(self, node: ir.Logical) -> Meaning:
        left, goes_on = self._test(node.left), node.conjunction
        if left.truth is (not goes_on):
            return left
        before = self.proved
        self.prove(left.proofs(goes_on))
        right = self.evaluate(node.right)
        gained, ends = self.proved - before, not self.is_live
        if left.truth is goes_on or (
            conditions.is_setting(left) and goes_on and proves(right.if_true, Proof.ANONYMOUS)
        ):
            return right
        if left.query and goes_on and not ends and proves(right.if_false, Proof.AUTHORIZED):
            # Where there is no record there is nothing to protect, so the rest of the test decides.
            self.proved = before
            return replace(right, truth=None)
        stopped = replace(left, truth=not goes_on, may_be_absent=goes_on and left.may_be_absent)
        self.proved, self.is_live = before, True
        if ends:
            self.prove(left.proofs(not goes_on))
            return stopped
        if right.awaited:
            settled = join([(NOTHING_PROVED, stopped), (gained | right.awaited[1], right.awaited[0])])
            return replace(right, awaited=(settled, NOTHING_PROVED))
        return join(
            [(NOTHING_PROVED, stopped), (gained, right if right.origins else conditions.as_test(self, right))]
        )

    def _conditional(self, node: ir.Conditional) -> Meaning:
        test, before, paths = self._test(node.test), self.proved, []
        for outcome, side in ((True, node.then), (False, node.otherwise)):
            if test.truth is not (not outcome):
                self.proved, self.is_live = before | test.proofs(outcome), True
                value = self.evaluate(side)
                if self.is_live:
                    paths.append((self.proved, value))
        return calls.rejoin(self, paths)

    def _sequence(self, node: ir.Sequence) -> Meaning:
        items = holding(dict(enumerate([self.evaluate(item) for item in node.items])))
        return replace(items, truth=True) if len(node.items) > 1 else items

    def _mapping(self, node: ir.Mapping) -> Meaning:
        fields: dict[str | int, Meaning] = {}
        for position, (key, item) in enumerate(node.entries):
            value = self.evaluate(item)
            if key is None and value.fields and not value.query:
                fields.update(value.fields)
            else:
                name = key.value if isinstance(key, ir.Constant) else key and self.evaluate(key).text
                fields[name if isinstance(name, str) else -1 - position] = value
        spread = [held for key, held in fields.items() if isinstance(key, int) and held.query]
        for record in spread if any(held.constant is None for held in fields.values()) else ():
            queries.narrow(record)
        return replace(holding(fields), truth=True if fields else None)

    def _closure(self, node: ir.Closure) -> Meaning:
        function = FunctionRef(self.scope.path, self.engine.unit(self.scope.path)[0].functions[node.function])
        return Meaning(routines=(Routine(function, self.scope),), truth=True)

    def _class(self, node: ir.ClassValue) -> Meaning:
        return Meaning(code=Value(referents=(self.engine.classes.at(self.scope.path, node.index),)))

    def _super(self, _node: ir.Super) -> Meaning:
        definition = self.scope.function and self.scope.function.function
        has_receiver = definition and definition.receiver and definition.parameters
        return self._name(
            ir.Name(definition.parameters[0].name if definition and has_receiver else "this", 0)
        )

    def _inner(self, node: ir.Typed | ir.Spread) -> Meaning:
        return self.evaluate(node.value)

    def _await(self, node: ir.Await) -> Meaning:
        value = calls.settled(self, self.evaluate(node.value))
        if value.fields and any([held.awaited for held in value.fields.values()]):
            return holding({key: calls.settled(self, held) for key, held in value.fields.items()})
        return value

    def _yield(self, node: ir.Yield) -> Meaning:
        value = self.evaluate(node.value)
        self.scope.exits.append((self.proved, value))
        self.scope.variables["%yielded"] = value
        return UNKNOWN

    def _block(self, node: ir.Block) -> Meaning:
        self.execute(node.body)
        return self.evaluate(node.result)

    def _opaque(self, node: ir.Opaque) -> Meaning:
        return derived([self.evaluate(part) for part in node.parts])

    # Statements.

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
            # Whatever a guard leaves where the framework keeps the user is the user.
            words = self.vocabulary.of_word(key.text or "")
            is_identity = sorts & {"caller", "cookie-caller"} or (
                owner.name == REQUEST and "principal" in words
            )
            if is_identity and not self.in_handler and not comes_from(value.origins, Source.CALLER):
                for origin in value.origins:
                    queries.note_stated_identity(self, origin)
                value = members.caller(self, "")
            self.carry(name, value)
        elif owner.is_in_memory:
            memory.store(self, owner, key, value)
        elif isinstance(place, ir.Name) and (scope := self.scope.holding(place.name)):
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
            if self.is_live:
                endings[outcome] = _Ending(self.proved, self.scope.variables)
        if denied_on in endings and (not denied_on) in endings and not (node.then and node.otherwise):
            self.proved = start.proved
            self.note_lapse(Fault.NOT_FINAL, endings[not denied_on].proved - start.proved)
        self._merge(list(endings.values()))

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
            first[name] = join(paths)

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

    evaluations: ClassVar[dict[type, Callable[[Any, Any], Meaning]]] = {
        ir.Constant: _constant,
        ir.Name: _name,
        ir.Import: _import,
        ir.Member: _member,
        ir.Item: _item,
        ir.Spread: _inner,
        ir.Call: _call,
        ir.Operation: _operation,
        ir.Interpolation: _interpolation,
        ir.Not: _not,
        ir.Logical: _logical,
        ir.Conditional: _conditional,
        ir.Sequence: _sequence,
        ir.Mapping: _mapping,
        ir.Closure: _closure,
        ir.ClassValue: _class,
        ir.Super: _super,
        ir.Typed: _inner,
        ir.Await: _await,
        ir.Yield: _yield,
        ir.Block: _block,
        ir.Opaque: _opaque,
    }
    executions: ClassVar[dict[type, Callable[[Any, Any], object]]] = {
        **evaluations,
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


def _concatenated(parts: list[Meaning]) -> Meaning:
    """A text. Its form is kept as its subject and its holes as its arguments, for it may be SQL."""
    if all([part.text is not None for part in parts]):
        return constant("".join([part.text or "" for part in parts]))
    form = "".join([part.text or (part.subject if not part.name else "") or _HOLE for part in parts])
    holes = [
        hole for part in parts if part.text is None for hole in (part.arguments if part.subject else [part])
    ]
    return replace(derived(parts), subject=form, arguments=tuple(holes))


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
