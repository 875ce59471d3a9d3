"""The arguments of one call, and how a model's selectors and a function's parameters pick from them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import msgspec

from contract.code import ir
from domains.security.taint import containers
from domains.security.taint.catalog import Api
from domains.security.taint.referents import Instance, Referent
from domains.security.taint.schema import ANY_KEY, ANY_VALUE, Selector
from domains.security.taint.values import KEYS, UNKNOWN, Shape, Value, holding, join, join_all, unkeyed

if TYPE_CHECKING:
    from domains.security.taint.frame import Frame


class Invocation(msgspec.Struct, eq=False, gc=False):
    """`more` and `more_keywords` hold what is spread into the call at places that are not known.

    `places` and `receiver_place` are the expressions that the values came from, by position or keyword.
    """

    at: ir.Span
    arguments: list[Value] = []
    keywords: dict[str, Value] = {}
    receiver: Value | None = None
    more: Value | None = None
    more_keywords: Value | None = None
    places: dict[int | str, ir.Expression] = {}
    receiver_place: ir.Expression | None = None
    result: Value | None = None
    is_discarded: bool = False
    callee: Value | None = None
    callee_place: ir.Expression | None = None

    def spread(self, items: Value) -> None:
        in_order = containers.items_of(items)
        if in_order is not None and self.more is None:
            self.arguments += in_order
        else:
            self.add_more(containers.any_element(items))

    def add_more(self, value: Value) -> None:
        self.more = join(self.more, value) if self.more else value

    def spread_keywords(self, entries: Value) -> None:
        self.keywords.update(
            {key: value for key, value in containers.named_fields(entries) if isinstance(key, str)}
        )
        keys = entries.field(KEYS)
        others = holding(
            Value(entries.taints, shape=Shape.MAPPING), {KEYS: keys} if keys else None, entries.rest
        )
        self.more_keywords = join(self.more_keywords, others) if self.more_keywords else others

    def everything(self) -> list[Value]:
        values = [*self.arguments, *self.keywords.values()]
        return values + [spread for spread in (self.more, self.more_keywords) if spread]

    def key_of(self, position: int | None, keywords: Iterable[str]) -> int | str | None:
        if position is not None and position < len(self.arguments):
            return position
        return next((keyword for keyword in keywords if keyword in self.keywords), None)

    def given(self, key: int | str) -> Value:
        return self.arguments[key] if isinstance(key, int) else self.keywords[key]

    def all_keywords(self) -> Value:
        given = containers.mapping(self.keywords)
        return containers.updated(self.more_keywords, given) if self.more_keywords else given

    def place_of(self, selector: Selector) -> ir.Expression | None:
        key = self.key_of(selector.position, selector.keywords)
        place = None if key is None else self.places.get(key)
        if selector.keywords in (("self",), ("callee",)):
            place = self.receiver_place if selector.keywords == ("self",) else self.callee_place
        for step in selector.steps:
            if not (isinstance(place, ir.Sequence) and isinstance(step, int) and step < len(place.items)):
                return None
            place = place.items[step]
        return place

    def select(self, frame: Frame, selector: Selector) -> Value | None:
        """The value that a selector picks, or None if the call does not pass it."""
        value = self._argument(frame, selector)
        for step in selector.steps:
            if value is None:
                break
            if step == ANY_VALUE:
                value = containers.any_value(value)
            elif step == ANY_KEY:
                value = containers.any_key(value)
            elif isinstance(step, str) and any(_defines(referent, step) for referent in value.referents):
                value = frame.member(value, step, self.at)
            else:
                value = value.field(step) or (unkeyed(value) if value.taints or value.rest else None)
        return value

    def select_all(self, frame: Frame, selectors: Iterable[Selector]) -> list[Value]:
        return [value for selector in selectors if (value := self.select(frame, selector))]

    def _argument(self, frame: Frame, selector: Selector) -> Value | None:
        if selector.onwards:
            values = self.arguments[selector.position :] + ([self.more] if self.more else [])
            return join_all(values) if values else None
        key = self.key_of(selector.position, selector.keywords)
        if key is not None and selector.keywords != ("self",):
            return self.given(key)
        if selector.position is not None:
            return self.more
        match selector.keywords[0]:
            case "self":
                return self.receiver
            case "callee":
                return self.callee
            case "result":
                return self.result or UNKNOWN
            case "*":
                values = self.everything()
                return containers.sequence(values) if values else None
            case "**":
                return self.all_keywords()
            case "%self":
                return frame.evaluate(ir.Super())
            case name if name.startswith("<"):
                return frame.library_value(name[1:-1], self.at)
            case name if name.startswith("%"):
                return frame.variables.get(name)
        return None


def _defines(referent: Referent, step: str) -> bool:
    """Whether a step is a member to be read as code would read it, and not merely a field."""
    if isinstance(referent, Api):
        return step.startswith("%") and any(api and step in api.members for api in (referent, referent.base))
    return isinstance(referent, Instance)


def bind_parameters(
    parameters: list[ir.Parameter], invocation: Invocation
) -> list[tuple[Value | None, int | str | None]]:
    """For each parameter, its value if it is passed one, and the position or keyword that this came from."""
    bound: list[tuple[Value | None, int | str | None]] = []
    arguments, keywords = invocation.arguments, invocation.keywords
    for position, parameter in enumerate(parameters):
        collects = parameter.collects
        if collects is ir.Collects.ONE and position < len(arguments):
            bound.append((arguments[position], position))
        elif collects is ir.Collects.OTHER_POSITIONS:
            others = containers.sequence(arguments[position:])
            if invocation.more:
                others = containers.extended(others, containers.sequence_of(invocation.more))
            bound.append((others, None))
        elif collects is ir.Collects.OTHER_KEYWORDS:
            named = {other.name for other in parameters if other.collects <= ir.Collects.KEYWORD}
            others = containers.mapping(
                {name: value for name, value in keywords.items() if name not in named}
            )
            spread = invocation.more_keywords
            bound.append((containers.updated(spread, others) if spread else others, None))
        elif parameter.name in keywords:
            bound.append((keywords[parameter.name], parameter.name))
        else:
            spreads = [unkeyed(invocation.more_keywords)] if invocation.more_keywords else []
            if invocation.more and collects is ir.Collects.ONE:
                spreads.append(invocation.more)
            bound.append((join_all([*spreads, UNKNOWN]) if spreads else None, None))
    return bound
