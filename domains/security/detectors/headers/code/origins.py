"""Tell whether code that sends the request's Origin back has first made sure that it is a trusted one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from contract.code import ir
from contract.code.terms import Term, last_name, terms_in, text_of
from domains.security.detectors.headers.code.reader import Reader
from domains.security.detectors.headers.layers import ALLOW_CREDENTIALS

MAX_DEPTH = 8

_MEMBERSHIP = frozenset({"has", "includes", "contains"})
_REFUSAL = re.compile(r"abort|deny|forbid|reject|throw", re.IGNORECASE)
# What a test of a part of the origin must be given, lest shop.com let in evilshop.com or shop.com.evil.net.
_TIGHT_PARTS = {"endswith": r"(\.|.*//).*", "startswith": r".*[:/]", "includes": "(?!)"}


class _Proof(NamedTuple):
    """After which outcomes of a test the origin is trusted, or absent."""

    if_true: bool
    if_false: bool


_NONE, _IF_TRUE, _IF_FALSE = _Proof(False, False), _Proof(True, False), _Proof(False, True)
_NOT_UNDERSTOOD = _Proof(True, True)


def echoes_any_origin(value: Term, reader: Reader) -> bool:
    if not _is_origin(value, reader):
        return False
    if value.function is None:
        return True
    walk = _Walk(value, reader)
    walk.through(value.function.body, trusted=False)
    return walk.is_exposed and not walk.guards_credentials


class _Walk:
    def __init__(self, echo: Term, reader: Reader) -> None:
        self._echo, self._reader = echo, reader
        self.is_exposed = False
        self.guards_credentials = False

    def through(self, statements: Sequence[ir.Node], *, trusted: bool) -> bool:
        """Whether the origin is trusted on every path that goes on after the statements."""
        for statement in statements:
            if choice := _as_choice(statement):
                proof = _proof(self._echo.part(choice.test), self._reader)
                was_exposed = self.is_exposed
                then = self.through(choice.then, trusted=trusted or proof.if_true)
                otherwise = self.through(choice.otherwise, trusted=trusted or proof.if_false)
                trusted = then and otherwise
                # A refusal that comes after the header is set still leaves a stranger nothing to read.
                if was_exposed and trusted and proof in (_IF_TRUE, _IF_FALSE):
                    self.is_exposed = False
            elif isinstance(statement, ir.While | ir.ForEach | ir.Try):
                after = [self.through(body, trusted=trusted) for body in _bodies(statement)]
                trusted = trusted or (isinstance(statement, ir.Try) and after[0])
            else:
                self._note(statement, trusted=trusted)
                if _leaves(statement):
                    return True
        return trusted

    def _note(self, statement: ir.Node, *, trusted: bool) -> None:
        for term in terms_in([statement], "", None):
            if term.node is self._echo.node and not trusted:
                self.is_exposed = True
            elif trusted and (text_of(term.node) or "").lower() == ALLOW_CREDENTIALS:
                self.guards_credentials = True


def _as_choice(statement: ir.Node) -> ir.If | None:
    match statement:
        case ir.If():
            return statement
        case ir.Logical(conjunction=conjunction, left=left, right=right):
            return ir.If(left, [right], []) if conjunction else ir.If(left, [], [right])
    return None


def _bodies(statement: ir.While | ir.ForEach | ir.Try) -> Iterator[Sequence[ir.Node]]:
    yield statement.body
    if isinstance(statement, ir.Try):
        yield from (*(handler.body for handler in statement.handlers), statement.otherwise, statement.cleanup)


def _leaves(statement: ir.Node) -> bool:
    if isinstance(statement, ir.Call):
        return _REFUSAL.match(last_name(statement.callee)) is not None
    return isinstance(statement, ir.Return | ir.Raise | ir.Jump)


def _proof(test: Term, reader: Reader, depth: int = 0) -> _Proof:
    if _is_origin(test, reader):
        return _IF_FALSE
    if depth > MAX_DEPTH:
        return _NOT_UNDERSTOOD
    match (test := reader.definitions.follow(test)).node:
        case ir.Not(value=value):
            return _Proof(*reversed(_proof(test.part(value), reader, depth + 1)))
        case ir.Logical(conjunction=conjunction, left=left, right=right):
            trues, falses = zip(
                *(_proof(test.part(side), reader, depth + 1) for side in (left, right)), strict=True
            )
            return _Proof(any(trues), all(falses)) if conjunction else _Proof(all(trues), any(falses))
        case ir.Operation(operator="in", operands=[part, whole]) if _is_origin(test.part(whole), reader):
            return _NONE if text_of(part) else _NOT_UNDERSTOOD
        case ir.Operation(operator="in" | "==", operands=operands) if _has_origin(test, operands, reader):
            return _IF_TRUE
        case ir.Operation(operands=operands):
            inner = terms_in(operands, test.path, test.function)
            return _NOT_UNDERSTOOD if any(_is_derived(term, reader) for term in inner) else _NONE
        case ir.Call(callee=ir.Member(owner=owner, name=name), arguments=[argument]):
            tight = _TIGHT_PARTS.get(name.lower())
            if tight and (text := text_of(argument)) and _is_origin(test.part(owner), reader):
                return _IF_TRUE if re.fullmatch(tight, text) else _NONE
            if name in _MEMBERSHIP and _is_origin(test.part(argument), reader):
                return _IF_TRUE
    return _NOT_UNDERSTOOD if isinstance(test.node, ir.Call | ir.Item | ir.Await | ir.Name) else _NONE


def _has_origin(test: Term, operands: Sequence[ir.Node], reader: Reader) -> bool:
    return any(_is_origin(test.part(operand), reader) for operand in operands)


def _is_derived(term: Term, reader: Reader) -> bool:
    """Whether it is the origin, or a variable that was made from it, such as its host."""
    term = reader.definitions.follow(term)
    return any(_is_origin(inner, reader) for inner in terms_in([term.node], term.path, term.function))


def _is_origin(term: Term, reader: Reader) -> bool:
    term = reader.definitions.follow(term)
    if isinstance(term.node, ir.Logical) and not term.node.conjunction:
        term = reader.definitions.follow(term.part(term.node.left))
    match term.node:
        case (
            ir.Call(arguments=[ir.Constant(value=str(name)), *_]) | ir.Item(key=ir.Constant(value=str(name)))
        ):
            return name.lower() in ("origin", "http_origin")
        case ir.Member(owner=owner, name="origin"):
            return last_name(owner) in ("headers", "header", "request")
    return False
