"""Lower the code inside a print or a tag, in one grammar that covers Jinja's and Django's."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TypeAlias

from contract.code import ir
from contract.code.languages.template.pieces import STRING, Piece
from contract.code.languages.template.variables import Variables
from contract.code.syntax import number

Keywords: TypeAlias = list[tuple[str | None, ir.Expression]]
Filter: TypeAlias = tuple[str, list[ir.Expression], Keywords]

# Whatever walks the IR recurses, so a taller expression is taken apart.
_TALLEST = 48

# Digits after a dot are an index, as in `rows.0.1`.
_TOKEN = re.compile(STRING + rb"|(?<!\.)\d+\.\d+|[\w\x80-\xff]+|[=!]==?|[<>]=|\*\*|//|\S", re.DOTALL)
_ESCAPED_QUOTE = re.compile(r"""\\(["'\\])""")
_CONSTANTS = {"true": True, "True": True, "false": False, "False": False, "none": None, "None": None}
_NEGATION, _COMPARISON = 3, 4
_PRECEDENCE = {
    "or": 1,
    "and": 2,
    **dict.fromkeys(["==", "===", "!=", "!==", "<", "<=", ">", ">=", "in", "not", "is"], _COMPARISON),
    **dict.fromkeys(["+", "-"], 5),
    "~": 6,
    **dict.fromkeys(["*", "/", "//", "%"], 7),
    "**": 8,
}
_CLOSERS = frozenset({")", "]", "}", ""})
_NOT_OPERANDS = {*_PRECEDENCE, *_CLOSERS, "if", "else", ",", ":", "|"}


def library_call(
    module: str, name: str, arguments: list[ir.Expression], keywords: Keywords, at: ir.Span
) -> ir.Call:
    return ir.Call(ir.Member(ir.Import(module), name, at), arguments, keywords, at)


class Code:
    """A cursor over one piece's tokens. What it cannot read becomes unknown, and sets `faulty`."""

    def __init__(self, source: bytes, piece: Piece, variables: Variables) -> None:
        found = list(_TOKEN.finditer(source, piece.start, piece.end))
        # Empty tokens mark the end, so that looking ahead needs no bounds check.
        self._tokens = [token[0].decode(errors="replace") for token in found] + ["", ""]
        self._bounds = [token.span() for token in found] + [(piece.end, piece.end)] * 2
        self._position = 0
        self._height = 0
        self._variables = variables
        self.at = piece.at
        self.faulty = False

    def peek(self, ahead: int = 0) -> str:
        return self._tokens[self._position + ahead]

    def take(self) -> str:
        token = self._tokens[self._position]
        self._position += bool(token)
        return token

    def accept(self, token: str) -> bool:
        found = self._tokens[self._position] == token
        self._position += found
        return found

    def expression(self, conditional: bool = True) -> ir.Expression:
        self._height = 0
        return self._conditional() if conditional else self._binary(0)

    def rest(self) -> ir.Expression:
        """All that is left, as one value. After a fault it may come from any part that can be read."""
        parts = [self.expression()]
        is_tuple = self.peek() == ","
        while self.peek():
            if not self.accept(","):
                self.faulty = True
            position = self._position
            parts.append(self.expression())
            if self._position == position:
                self.take()
        if len(parts) == 1:
            return parts[0]
        return ir.Sequence(parts) if is_tuple else ir.Opaque(parts)

    def tag_arguments(self) -> tuple[list[ir.Expression], Keywords]:
        """Values and `name=value` pairs, set apart by spaces or commas, up to `as` or the end."""
        arguments: list[ir.Expression] = []
        keywords: Keywords = []
        while self.peek() not in ("", "as"):
            if self.peek(1) == "=":
                keywords.append((self._keyword(), self.expression()))
            elif self.peek() in _NOT_OPERANDS and self.peek() not in ("-", "not"):
                self.take()
            else:
                arguments.append(self.expression())
        return arguments, keywords

    def filters(self) -> list[Filter]:
        """A chain of filters with no value before it."""
        self.accept("|")
        chain = [self._filter()]
        while self._goes_on("|"):
            chain.append(self._filter())
        return chain

    def _conditional(self) -> ir.Expression:
        base = self._height
        value = self._binary(0)
        if not self._goes_on("if"):
            return value
        test = self._beside(base + 1, lambda: self._binary(0))
        otherwise = self._beside(base + 1, self._conditional) if self.accept("else") else ir.Constant("")
        return ir.Conditional(test, value, otherwise)

    def _binary(self, floor: int) -> ir.Expression:
        first, base = self._position, self._height
        value = ir.Not(self._binary(_NEGATION)) if self._goes_on("not") else self._filtered()
        while _PRECEDENCE.get(operator := self.peek(), 0) > floor and self._goes_on(operator):
            if operator == "is":
                value = self._test(value, first)
                continue
            if operator == "not":
                self.accept("in")
            right = self._beside(base + 1, lambda: self._binary(_PRECEDENCE[operator]))
            value = _operation(operator, value, right, self._span_from(first))
        return value

    def _test(self, value: ir.Expression, first: int) -> ir.Expression:
        negated = self.accept("not")
        name = self.take()
        if name in _CONSTANTS:
            operands = [value, ir.Constant(_CONSTANTS[name])]
            test: ir.Expression = ir.Operation("==", operands, self._span_from(first))
        else:
            operands = [value] if self.peek() in _NOT_OPERANDS else [value, self._postfix()]
            # Negated twice, because the outcome is a truth value and holds nothing of the operands.
            test = ir.Not(ir.Not(ir.Opaque(operands)))
        return ir.Not(test) if negated else test

    def _filtered(self) -> ir.Expression:
        first = self._position
        value = self._postfix()
        while self._goes_on("|"):
            name, arguments, keywords = self._filter()
            at = self._span_from(first)
            value = library_call("template.filters", name, [value, *arguments], keywords, at)
        return value

    def _filter(self) -> Filter:
        name = self.take()
        if self.accept("("):
            return name, *self._call_arguments()
        # Django's colon touches its argument, unlike the one that usually follows a mapping's key.
        if self.peek() == ":" and self._bounds[self._position][1] == self._bounds[self._position + 1][0]:
            self.take()
            return name, [self._postfix()], []
        return name, [], []

    def _postfix(self) -> ir.Expression:
        first = self._position
        value = self._primary()
        while (token := self.peek()) in (".", "[", "(") and self._goes_on(token):
            if token == "(":
                arguments, keywords = self._call_arguments()
                value = ir.Call(value, arguments, keywords, self._span_from(first))
            elif token == "[":
                value = self._subscript(value, first)
            elif (name := self.take()).isdecimal():
                value = ir.Item(value, number(name), self._span_from(first))
            else:
                value = ir.Member(value, name, self._span_from(first))
        return value

    def _subscript(self, owner: ir.Expression, first: int) -> ir.Expression:
        bounds: list[ir.Expression] = [ir.NOTHING]

        def bound() -> None:
            if self.accept(":"):
                bounds.append(ir.NOTHING)
            else:
                bounds[-1] = self._conditional()

        self._until_closed(bound)
        at = self._span_from(first)
        match bounds:
            case [key]:
                return ir.Item(owner, key, at)
            case [_, _]:
                return ir.Operation("slice", [owner, *bounds], at)
        return ir.Opaque([owner, *bounds])

    def _primary(self) -> ir.Expression:
        first, token = self._position, self.peek()
        if token in ("-", "+") and self._goes_on(token):
            value = self._postfix()
            return ir.Operation("neg", [value], self._span_from(first)) if token == "-" else value
        if token in ("(", "[", "{") and self._goes_on(token):
            return self._mapping(first) if token == "{" else self._sequence(parenthesised=token == "(")
        if token in _NOT_OPERANDS:
            self.faulty = True
            return ir.UNKNOWN
        self.take()
        if token[0] in "\"'":
            return ir.Constant(_ESCAPED_QUOTE.sub(r"\1", token[1:-1]))
        if (
            token == "_"
            and self.peek() == "("
            and self.peek(1).startswith(("'", '"'))
            and self.peek(2) == ")"
        ):
            # A translated literal is as harmless as the literal.
            self.take()
            return self._sequence(parenthesised=True)
        if token[0].isdecimal():
            return number(token)
        if token in _CONSTANTS:
            return ir.Constant(_CONSTANTS[token])
        if token.isidentifier():
            return self._variables.read(token, self._span_from(first))
        self.faulty = True
        return ir.UNKNOWN

    def _sequence(self, parenthesised: bool) -> ir.Expression:
        items: list[ir.Expression] = []
        self._until_closed(lambda: items.append(self._conditional()))
        is_group = parenthesised and len(items) == 1 and self.peek(-2) != ","
        return items[0] if is_group else ir.Sequence(items)

    def _mapping(self, first: int) -> ir.Expression:
        entries: list[tuple[ir.Expression | None, ir.Expression]] = []

        def entry() -> None:
            key = self._conditional()
            entries.append((key, self._conditional() if self.accept(":") else key))

        self._until_closed(entry)
        return ir.Mapping(entries, self._span_from(first))

    def _call_arguments(self) -> tuple[list[ir.Expression], Keywords]:
        arguments: list[ir.Expression] = []
        keywords: Keywords = []

        def argument() -> None:
            if self.accept("**"):
                keywords.append((None, self._conditional()))
            elif self.accept("*"):
                arguments.append(ir.Spread(self._conditional()))
            elif self.peek(1) == "=":
                keywords.append((self._keyword(), self._conditional()))
            else:
                arguments.append(self._conditional())

        self._until_closed(argument)
        return arguments, keywords

    def _keyword(self) -> str:
        name = self.take()
        self.accept("=")
        return name

    def _until_closed(self, read_item: Callable[[], None]) -> None:
        base = tallest = self._height
        while self.peek() not in _CLOSERS:
            position, self._height = self._position, base
            read_item()
            tallest = max(tallest, self._height)
            if not self.accept(",") and self._position == position:
                self.take()
        self._height = tallest
        self.faulty |= not self.take()

    def _beside(self, base: int, read: Callable[[], ir.Expression]) -> ir.Expression:
        """Read a further operand, whose height does not add to that of the one before it."""
        height, self._height = self._height, base
        value = read()
        self._height = max(height, self._height)
        return value

    def _goes_on(self, token: str) -> bool:
        """Accept a token that makes the expression taller, if there is room."""
        if self._tokens[self._position] != token:
            return False
        if self._height >= _TALLEST:
            self.faulty = True
            return False
        self._position += 1
        self._height += 1
        return True

    def _span_from(self, first: int) -> ir.Span:
        return ir.span(self._bounds[first][0], self._bounds[max(first, self._position - 1)][1])


def _operation(operator: str, left: ir.Expression, right: ir.Expression, at: ir.Span) -> ir.Expression:
    match operator:
        case "and" | "or":
            return ir.Logical(operator == "and", left, right)
        case "~":
            return ir.Interpolation(
                [*left.parts, right] if type(left) is ir.Interpolation else [left, right], at
            )
        case "!=" | "!==":
            return ir.Not(ir.Operation("==", [left, right], at))
        case "not":
            return ir.Not(ir.Operation("in", [left, right], at))
    return ir.Operation("==" if operator == "===" else operator, [left, right], at)
