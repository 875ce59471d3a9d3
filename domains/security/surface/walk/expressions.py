"""Evaluate expressions for what they mean to access control."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

from msgspec.structs import replace

from contract.code import ir
from domains.security.surface.checks import NOTHING_PROVED, Form, Guard, Proof, proves
from domains.security.surface.leads import last_name
from domains.security.surface.walk import (
    bodies,
    calls,
    conditions,
    library,
    members,
    memory,
    queries,
    replies,
    stages,
    typed,
)
from domains.security.surface.walk.meanings import (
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


class Evaluator(Walk):
    def call(self, callee: Meaning, arguments: Arguments) -> Meaning:
        return calls.call(self, callee, arguments)

    def run_guard(self, guard: Meaning) -> None:
        stages.run_guard(self, guard)

    def evaluate(self, node: ir.Expression) -> Meaning:
        return self.evaluations[type(node)](self, node)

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
        return self.globals.meaning(frame.evaluate(node), self._spelt(node.specifier))

    def _spelt(self, specifier: str) -> str:
        """In a typed language a package may have a version in its path, which the data leaves out."""
        language = self.engine.unit(self.scope.path)[1]
        return self.engine.program.resolver(language).external_name(specifier) if self.is_typed else specifier

    def _member(self, node: ir.Member) -> Meaning:
        owner = self.evaluate(node.owner)
        self.at = node.at or self.at
        if owner.query and "error-field" in self.vocabulary.of_name(f"{owner.name}.{node.name}"):
            return typed.as_error(owner)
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
        if self.is_typed and (sorts := self.vocabulary.of_name(name)) & {"digests", "feeds-digest"}:
            return typed.digest(self, node, sorts, owner, arguments)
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
        if self.is_typed:
            if isinstance(callee, ir.Member) and owner.name != "self":
                typed.set_property(self, callee, owner, arguments)
            if sorts & {"fills", "fills-all", "fills-second"}:
                typed.fill(self, node, sorts, result)
            if "gives-error" in sorts:
                return typed.as_error(result)
            if "casts" in sorts:
                return replace(
                    result, routines=tuple(replace(each, is_wrapped=False) for each in result.routines)
                )
        # A factory may put the handler that it writes out inside a guard.
        is_outermost = not self.stack or (self.is_typed and any(map(_is_closure, node.arguments)))
        if self.is_assembling and subject and result.routines and is_outermost:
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
        if node.operator in ("result", "found"):
            whole, position, is_last = operands
            return typed.result(whole, position, node.operator == "result" and bool(is_last.constant))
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
        if self.is_typed and isinstance(node.test, ir.Opaque) and not node.test.parts:
            # A name that may be any of several members is the one that exists.
            paths = [each for each in paths if each[1].text is not None or each[1].routines] or paths
        return bodies.rejoin(self, paths)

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

    def _typed(self, node: ir.Typed) -> Meaning:
        value = self.evaluate(node.value)
        if not self.is_typed or value.routines or value.code or value.verdict or value.name.startswith("%"):
            return value
        declared = typed.declared(self, node.annotation)
        if declared is None or (value.origins and not declared.code):
            return value
        return replace(
            value, name=declared.name, code=declared.code, subject=declared.subject or value.subject
        )

    def _inner(self, node: ir.Spread) -> Meaning:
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
        match node:
            case ir.Block(body=[ir.Member() as error], result=ir.Constant(value=True)):
                # An error that is sure to be there, and that may be one of the framework's refusals.
                return replace(constant(True), verdict=self.evaluate(error).verdict)
        self.execute(node.body)
        return self.evaluate(node.result)

    def _opaque(self, node: ir.Opaque) -> Meaning:
        return derived([self.evaluate(part) for part in node.parts])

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
        ir.Typed: _typed,
        ir.Await: _await,
        ir.Yield: _yield,
        ir.Block: _block,
        ir.Opaque: _opaque,
    }


def _is_closure(node: ir.Expression) -> bool:
    return isinstance(node, ir.Closure)


def _concatenated(parts: list[Meaning]) -> Meaning:
    """A text. Its form is kept as its subject and its holes as its arguments, for it may be SQL."""
    if all([part.text is not None for part in parts]):
        return constant("".join([part.text or "" for part in parts]))
    form = "".join([part.text or (part.subject if not part.name else "") or _HOLE for part in parts])
    holes = [
        hole for part in parts if part.text is None for hole in (part.arguments if part.subject else [part])
    ]
    return replace(derived(parts), subject=form, arguments=tuple(holes))
