"""Parse the expressions that a workflow writes in `${{ }}`."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from contract.finding import Place
from domains.security.detectors.workflows.document import MalformedError

MAX_DEPTH = 50
ANY = "*"
EMBEDDED = re.compile(r"\$\{\{((?:'[^']*+'?|[^'}]|\}(?!\}))*+)(?:\}\})?")

_TOKEN = re.compile(r"'(?:[^']|'')*+'|-?\d[\w.+-]*|[\w-]+|[=!<>]=|&&|\|\||\S")
_PRECEDENCE = (("||",), ("&&",), ("==", "!=", "<", "<=", ">", ">="))
_KEYWORDS: dict[str, str | bool] = {"true": True, "false": False, "null": ""}
_PASS_TEXT_ON = ("||", "format", "fromjson", "case")

Path = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Constant:
    value: str | bool


@dataclass(frozen=True, slots=True)
class Reference:
    path: Path


@dataclass(frozen=True, slots=True)
class Operation:
    """An operator or a function."""

    name: str
    operands: tuple["Expression", ...]
    fields: Path = ()
    """What is picked from the result, as in `fromJSON(text).title`."""


Expression = Constant | Reference | Operation


def parse_expression(text: str, place: Place) -> Expression:
    """Names and strings come back in lower case, since the runner ignores case in both."""
    parser = _Parser(text.lower(), place)
    expression = parser.binary(0, 0)
    parser.expect("")
    return expression


def printed(expression: Expression, fields: Path = (), whole: bool = False) -> Iterator[tuple[Path, bool]]:
    """The references whose text can be in the result, and whether all that is under each is too."""
    if isinstance(expression, Reference):
        yield expression.path + fields, whole
    elif isinstance(expression, Operation):
        name, operands = expression.name, expression.operands
        if name == "&&":
            # Any other operand is the result only when it is empty.
            operands = operands[-1:]
        elif name in ("tojson", "join"):
            whole = True
        elif name not in _PASS_TEXT_ON:
            return
        for operand in operands:
            yield from printed(operand, expression.fields + fields, whole)


class _Parser:
    def __init__(self, text: str, place: Place) -> None:
        self._tokens = deque(_TOKEN.findall(text))
        self._place = place

    def expect(self, token: str) -> None:
        if self._next() != token:
            raise MalformedError(self._place, "an expression that is not valid")

    def binary(self, level: int, depth: int) -> Expression:
        if level == len(_PRECEDENCE):
            return self._unary(depth)
        operands, operators = [self.binary(level + 1, depth)], []
        while operator := self._accept(*_PRECEDENCE[level]):
            operators.append(operator)
            operands.append(self.binary(level + 1, depth))
        return Operation(operators[0], tuple(operands)) if operators else operands[0]

    def _unary(self, depth: int) -> Expression:
        if depth > MAX_DEPTH:
            raise MalformedError(self._place, f"an expression nested more than {MAX_DEPTH} deep")
        token = self._next()
        if token == "!":
            return Operation("!", (self._unary(depth + 1),))
        if token == "(":
            return Operation("||", self._arguments(depth), self._fields(depth))
        if token in _KEYWORDS:
            return Constant(_KEYWORDS[token])
        if re.match(r"'.|-?\d", token, re.DOTALL):
            return Constant(token.strip("'"))
        if not re.match(r"\w", token):
            raise MalformedError(self._place, "an expression that is not valid")
        if self._accept("("):
            return Operation(token, self._arguments(depth), self._fields(depth))
        return Reference((token, *self._fields(depth)))

    def _arguments(self, depth: int) -> tuple[Expression, ...]:
        arguments: list[Expression] = []
        while not self._accept(")"):
            if arguments:
                self.expect(",")
            arguments.append(self.binary(0, depth + 1))
        return tuple(arguments)

    def _fields(self, depth: int) -> Path:
        fields = []
        while opening := self._accept(".", "["):
            if opening == ".":
                fields.append(self._next())
                continue
            index = Constant(ANY) if self._accept(ANY) else self.binary(0, depth + 1)
            fields.append(str(index.value) if isinstance(index, Constant) else ANY)
            self.expect("]")
        return tuple(fields)

    def _accept(self, *tokens: str) -> str:
        return self._next() if self._tokens and self._tokens[0] in tokens else ""

    def _next(self) -> str:
        return self._tokens.popleft() if self._tokens else ""
