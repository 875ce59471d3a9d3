"""Evaluate expressions."""

from __future__ import annotations

import abc
from collections.abc import Callable
from typing import Any, ClassVar

from msgspec.structs import replace

from contract.code import ir
from domains.security.taint import calls, containers, functions, guards, library, members, operators, text
from domains.security.taint.catalog import ANY, Api
from domains.security.taint.frame import Frame, Variables
from domains.security.taint.invocation import Invocation
from domains.security.taint.referents import ClassRef, FunctionRef, Instance
from domains.security.taint.taints import merge
from domains.security.taint.types import typed
from domains.security.taint.values import (
    EMPTY_MAPPING,
    EMPTY_SEQUENCE,
    MOST_FIELDS,
    NO_CONSTANT,
    UNKNOWN,
    Key,
    Shape,
    Value,
    common_facts,
    computed,
    doubted,
    holding,
    join,
    join_all,
    loosened,
    tainted,
)

_LONG_TABLE = 4 * MOST_FIELDS


def _is_literal(node: ir.Expression) -> bool:
    if isinstance(node, ir.Sequence):
        return all([type(item) is ir.Constant for item in node.items])
    return type(node) is ir.Constant


class Evaluator(Frame):
    # The elements that a generator has produced so far.
    yielded: Value | None = None

    @abc.abstractmethod
    def execute(self, body: list[ir.Statement]) -> None: ...

    def evaluate(self, node: ir.Expression) -> Value:
        return self.evaluations[type(node)](self, node)

    def call(self, callee: Value, invocation: Invocation) -> Value:
        return calls.call(self, callee, invocation)

    def member(self, owner: Value, key: Key, at: ir.Span) -> Value:
        return members.by_its_name(self, members.read(self, owner, key, at), key, at, is_member=True)

    def library_value(self, name: str, at: ir.Span) -> Value:
        return members.of_library(self, self.catalog.api(name), UNKNOWN, at)

    def branch(self, start: Variables, test: Value, outcome: bool) -> bool:
        """Take one side of a test, on a copy of the variables. Returns whether that side can be taken."""
        if test.truth is (not outcome):
            return False
        self.variables, self.is_live = start.copy(), True
        guards.assume(self, test.if_true if outcome else test.if_false)
        return True

    def sides(self, test: Value) -> list[tuple[bool, Variables]]:
        """The sides of a test that can be taken, made at once since one may rebind what was checked."""
        start = self.variables
        return [(outcome, self.variables) for outcome in (True, False) if self.branch(start, test, outcome)]

    def _constant(self, node: ir.Constant) -> Value:
        return Value(constant=node.value)

    def _name(self, node: ir.Name) -> Value:
        value = self.lookup(node.name)
        if (
            value.referents
            and isinstance(own := value.referents[0], FunctionRef)
            and own.function in self.defined
        ):
            # A closure sees its variables as they are when it runs, not as they were when it was made.
            return functions.closure(self, own.function, value) if len(value.referents) == 1 else value
        return members.by_its_name(self, value, node.name, node.at, is_member=False)

    def _import(self, node: ir.Import) -> Value:
        return self.engine.names.as_exported(self.engine.names.imported(self, node.specifier))

    def _member(self, node: ir.Member) -> Value:
        owner = self.evaluate(node.owner)
        if owner.taints or (owner.rest and owner.inner):
            owner = members.as_owner_of(self, owner, node.name)
        value = members.read(self, owner, node.name, node.at, node.owner)
        return members.by_its_name(self, value, node.name, node.at, is_member=True)

    def _item(self, node: ir.Item) -> Value:
        owner, key = self.evaluate(node.owner), self.evaluate(node.key)
        for referent in owner.referents:
            if isinstance(referent, ClassRef) or (
                isinstance(referent, Api) and self.catalog.is_generic(referent)
            ):
                return self._type_with_arguments(owner, key)
            if isinstance(referent, Instance) and self.engine.classes.attribute(referent.of, "__getitem__"):
                return calls.call_method(self, owner, "__getitem__", Invocation(node.at, [key]))
        if key.key is not None:
            return self.member(owner, key.key, node.at)
        apis = [api.member(ANY) for api in owner.referents if isinstance(api, Api)]
        if found := [members.of_library(self, api, owner, node.at) for api in apis if api]:
            return join_all(found)
        value = loosened(containers.at_any_key(owner))
        if key.taints and owner.shape is Shape.MAPPING and owner.fields and not owner.is_tainted:
            # Only a key that the table lists finds anything in it.
            listed = self.kinds.injection & ~self.kinds.masks["prototype"]
            value = replace(value, if_true=guards.facts_about(self, key, node.key, listed))
        lookup = self.catalog.operators.members.get("item") if key.taints else None
        if (
            lookup
            and lookup.call
            and (chosen := library.apply(self, lookup.call, Invocation(node.at, [owner, key]))).taints
        ):
            return replace(value, taints=merge(value.taints, chosen.taints))
        return value

    def _type_with_arguments(self, generic: Value, arguments: Value) -> Value:
        """`Optional[T]`, `list[T]` and the like."""
        each = containers.items_of(arguments) or [arguments]
        api = generic.referents[0]
        if isinstance(api, Api) and api.is_a(self.catalog.union):
            return replace(join_all(each), constant=NO_CONSTANT)
        if isinstance(api, Api) and api.is_a(self.catalog.collection):
            return holding(generic if api.is_a(self.catalog.free_form) else UNKNOWN, None, each[-1])
        return generic

    def _call(self, node: ir.Call, is_discarded: bool = False) -> Value:
        callee = node.callee
        if not isinstance(callee, ir.Member):
            return calls.call(self, self.evaluate(callee), self._invocation(node, is_discarded))
        owner = self.evaluate(callee.owner)
        invocation = self._invocation(node, is_discarded)
        invocation.receiver_place = callee.owner
        if isinstance(callee.owner, ir.Super):
            return calls.call_super(self, callee.name, invocation)
        return calls.call_method(self, owner, callee.name, invocation)

    def _invocation(self, node: ir.Call, is_discarded: bool) -> Invocation:
        invocation = Invocation(
            node.at, [], {}, places={}, is_discarded=is_discarded, callee_place=node.callee
        )
        for argument in node.arguments:
            if isinstance(argument, ir.Spread):
                invocation.spread(self.evaluate(argument.value))
            elif invocation.more:
                invocation.add_more(self.evaluate(argument))
            else:
                invocation.places[len(invocation.arguments)] = argument
                invocation.arguments.append(self.evaluate(argument))
        for keyword, argument in node.keywords:
            value = self.evaluate(argument)
            if keyword is None:
                invocation.spread_keywords(value)
            else:
                invocation.keywords[keyword], invocation.places[keyword] = value, argument
                self.named(keyword, value, node.at)
        return invocation

    def _interpolation(self, node: ir.Interpolation) -> Value:
        return text.concatenate(self, [self.evaluate(part) for part in node.parts])

    def _not(self, node: ir.Not) -> Value:
        test = guards.as_test(self, node.value)
        if test.constant is not NO_CONSTANT:
            return computed(not test.constant, [test])
        return Value(if_true=test.if_false, if_false=test.if_true)

    def _logical(self, node: ir.Logical) -> Value:
        left, start = guards.as_test(self, node.left), self.variables
        goes_on = node.conjunction
        if not self.branch(start, left, goes_on):
            return left
        right = guards.as_test(self, node.right)
        if left.truth is goes_on:
            return right
        outcomes = [self.variables] if self.is_live else []
        self.branch(start, left, not goes_on)
        self.rejoin([self.variables, *outcomes])
        # The left side of `and` is the result only when it is empty.
        value = join(right, UNKNOWN if goes_on else left)
        if goes_on:
            if_true, if_false = (
                left.if_true + right.if_true,
                common_facts(left.if_false, left.if_true + right.if_false),
            )
        else:
            if_true, if_false = (
                common_facts(left.if_true, left.if_false + right.if_true),
                left.if_false + right.if_false,
            )
        return replace(
            value, if_true=if_true, if_false=if_false, shape=right.shape if goes_on else value.shape
        )

    def _conditional(self, node: ir.Conditional) -> Value:
        values, outcomes = [], []
        for outcome, variables in self.sides(guards.as_test(self, node.test)):
            self.variables, self.is_live = variables, True
            value = self.evaluate(node.then if outcome else node.otherwise)
            if self.is_live:
                values.append(value)
                outcomes.append(self.variables)
        self.rejoin(outcomes)
        return join_all(values)

    def _sequence(self, node: ir.Sequence) -> Value:
        if len(node.items) > _LONG_TABLE:
            # Past the fields that a value keeps, one more row of constants tells nothing.
            later = [item for item in node.items[MOST_FIELDS:] if not _is_literal(item)]
            if len(later) + MOST_FIELDS < _LONG_TABLE:
                return self._sequence(ir.Sequence([*node.items[:MOST_FIELDS], *later, ir.UNKNOWN]))
        if not any([isinstance(item, ir.Spread) for item in node.items]):
            return containers.sequence([self.evaluate(item) for item in node.items])
        result = EMPTY_SEQUENCE
        for item in node.items:
            add = containers.extended if isinstance(item, ir.Spread) else containers.appended
            result = add(result, self.evaluate(item))
        return result

    def _mapping(self, node: ir.Mapping) -> Value:
        result = EMPTY_MAPPING
        known: dict[Key, Value] = {}
        for key_node, value_node in node.entries:
            key, value = self.evaluate(key_node) if key_node else None, self.evaluate(value_node)
            if key and key.key is not None:
                self.named(key.key, value, node.at)
                known[key.key] = self._under_key(key.key, value) if value.is_tainted else value
                continue
            result, known = containers.updated(result, holding(EMPTY_MAPPING, known, None)), {}
            result = (
                containers.stored(result, key, value)
                if key
                else containers.updated(result, self._as_entries(value))
            )
        return holding(result, {**(result.fields or {}), **known}, result.rest)

    def _as_entries(self, spread: Value) -> Value:
        """A text or a list has no named entries to give. A stranger's value without structure is a text."""
        structure = self.kinds.masks["structure"]
        if spread.shape is Shape.MAPPING or any(isinstance(other, Instance) for other in spread.referents):
            return spread
        if any(taint.label == "input" and not taint.live & structure for taint in spread.taints):
            return doubted(spread)
        return holding(spread, spread.fields, doubted(spread.rest)) if spread.rest else spread

    def _under_key(self, key: Key, value: Value) -> Value:
        cleans = [facet for word in self.catalog.words[str(key)] for facet in word.cleans]
        return self.kinds.cleaned(value, self.kinds.mask(cleans)) if cleans else value

    def _closure(self, node: ir.Closure) -> Value:
        function = self.module.functions[node.function]
        value = functions.closure(self, function)
        if function.nested:
            self.defined.add(function)
            self.uncalled[function] = value
        return value

    def _class(self, node: ir.ClassValue) -> Value:
        return Value(referents=(ClassRef(self.path, self.module.classes[node.index]),))

    def _super(self, _node: ir.Super) -> Value:
        parameters = self.function.parameters if self.function else []
        return (
            self.lookup(parameters[0].name)
            if parameters and self.function and self.function.receiver
            else self.lookup("this")
        )

    def _typed(self, node: ir.Typed) -> Value:
        value, declared = self.evaluate(node.value), self.engine.names.declared(self.path, node.annotation)
        if value.taints and self.language.is_typed:
            value = self.kinds.cleaned(value, self.engine.classes.enforced_by(declared, self))
        return typed(value, declared)

    def _unwrapped(self, node: ir.Await | ir.Spread) -> Value:
        return self.evaluate(node.value)

    def _yield(self, node: ir.Yield) -> Value:
        value = self.evaluate(node.value)
        element = containers.any_element(value) if isinstance(node.value, ir.Spread) else value
        self.yielded = join(self.yielded, element) if self.yielded else element
        return UNKNOWN

    def _block(self, node: ir.Block) -> Value:
        self.execute(node.body)
        return self.evaluate(node.result)

    def _opaque(self, node: ir.Opaque) -> Value:
        return tainted(library.contents(self, [self.evaluate(part) for part in node.parts]))

    evaluations: ClassVar[dict[type, Callable[[Any, Any], Value]]] = {
        ir.Constant: _constant,
        ir.Name: _name,
        ir.Import: _import,
        ir.Member: _member,
        ir.Item: _item,
        ir.Spread: _unwrapped,
        ir.Call: _call,
        ir.Operation: operators.operate,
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
        ir.Await: _unwrapped,
        ir.Yield: _yield,
        ir.Block: _block,
        ir.Opaque: _opaque,
    }
