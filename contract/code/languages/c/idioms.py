"""Rewrite the idioms of C and C++ that span several operators as single calls, which models can describe."""

from __future__ import annotations

import re

from contract.code import ir
from contract.code.terms import last_name

# What `strtok` keeps between calls.
_TOKENS = ir.Name("%tokens", 0)
# Whether such a comparison holds where a call has said yes, or where it has not.
_SAYS_YES: dict[tuple[str, ir.Literal], bool] = {
    ("==", 1): True,
    (">", 0): True,
    ("!=", 1): False,
    ("<=", 0): False,
}
_TO_THE_END = re.compile(r"\(?(?:\*(\w+)|(\w+)\[\w+\])(?:!=(?:'\\0'|0))?\)?|\(?\w+<strlen\((\w+)\)\)?")
_REFUSES = re.compile(
    r"\s*\{?\s*if\s*\(\s*![\s(]*is(?:alnum|alpha|x?digit|lower|upper)\b[^;]*?\b(?:return|goto|exit)\b"
)


def text_vetted_by(test: str, body: str) -> str | None:
    """The text that a loop goes through to its end, giving up at a character that is no letter or digit."""
    found = _REFUSES.match(body) and _TO_THE_END.fullmatch("".join(test.split()))
    return next(filter(None, found.groups())) if found else None


def streamed(operator: str, left: ir.Expression, right: ir.Expression, at: ir.Span) -> ir.Expression | None:
    """In a chain, each operand goes to or comes from the stream that the chain starts with."""
    match operator, left:
        case "<<", ir.Call(callee=ir.Name(name="%insert"), arguments=[stream, ir.Interpolation() as text]):
            return _call("%insert", at, stream, ir.Interpolation([*text.parts, right], at))
        case "<<", ir.Name() | ir.Member() | ir.Conditional():
            return _call("%insert", at, left, ir.Interpolation([right], at))
        case ">>", _ if isinstance(right, ir.Constant):
            return None
        case ">>", ir.Block(result=ir.Call(callee=ir.Name(name="%extract"), arguments=[stream, _]) as last):
            return ir.Block([*left.body, last], _call("%extract", at, stream, right))
        case ">>", ir.Call(callee=ir.Name(name="%extract"), arguments=[stream, _]):
            return ir.Block([left], _call("%extract", at, stream, right))
        case ">>", _:
            return _call("%extract", at, left, right)
    return None


def compared(operator: str, left: ir.Expression, right: ir.Expression, at: ir.Span) -> ir.Expression | None:
    """A comparison of a call's result, as a test of the call itself."""
    if not isinstance(left, ir.Call):
        return None
    if isinstance(right, ir.Constant) and (operator, right.value) in _SAYS_YES:
        yes = ir.Logical(True, left, ir.UNKNOWN)
        return yes if _SAYS_YES[operator, right.value] else ir.Not(yes)
    equal = _equal(left, right, at) if operator in ("==", "!=") else None
    return ir.Not(equal) if equal and operator == "!=" else equal


def _equal(left: ir.Call, right: ir.Expression, at: ir.Span) -> ir.Expression | None:
    match left.callee, left.arguments, right:
        case ir.Member(owner=text, name="find" | "find_first_of" as name), [needle], _:
            if last_name(right) == "npos":
                return ir.Not(_call("strstr" if name == "find" else "strpbrk", at, text, needle))
        case (
            ir.Name(name="strspn"),
            [ir.Name() as text, ir.Constant(value=str(allowed))],
            ir.Call(callee=ir.Name(name="strlen"), arguments=[ir.Name() as measured]),
        ) if allowed and text.name == measured.name:
            return _call("%matches", at, text, ir.Constant(f"[{re.escape(allowed)}]*"))
    return None


def next_token(arguments: list[ir.Expression], at: ir.Span) -> ir.Expression:
    """`strtok` of a null pointer goes on with the text that it was last given."""
    text, *others = arguments
    goes_on = isinstance(text, ir.Constant) and not text.value
    return ir.Block([] if goes_on else [ir.Assign(_TOKENS, text, 0)], _call("strtok", at, _TOKENS, *others))


def _call(name: str, at: ir.Span, *arguments: ir.Expression) -> ir.Call:
    return ir.Call(ir.Name(name, at), list(arguments), [], at)
