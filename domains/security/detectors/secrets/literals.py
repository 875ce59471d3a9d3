"""Follow each use of a credential in code to the literal that it gets, if it gets one."""

import bisect
import re
from collections.abc import Hashable, Iterable, Iterator

from contract.code import ir
from contract.code.definitions import MAX_STEPS, Definitions
from contract.code.places import Places
from contract.code.program import Program
from contract.code.terms import Term, last_name, text_of
from domains.security.detectors.secrets.entries import address_passwords
from domains.security.detectors.secrets.names import Credential, Kind, words_of
from domains.security.detectors.secrets.secret import Secret
from domains.security.detectors.secrets.survey import least_bar
from domains.security.detectors.secrets.uses import Use, fallback_of, uses_at
from domains.security.detectors.secrets.values import clears

_USERS = frozenset({ir.Assign, ir.Parameter, ir.Logical, ir.Operation, ir.Mapping, ir.Call})
# These change how a secret is spelt, and leave it as well known.
_RECODING = re.compile(
    r"encode|decode|from|str|bytes?|get_bytes|to_char_array|strip|fromhex|unhexlify|(urlsafe_)?b_(de|en)code|secret_str"
)
_TEST_SYMBOL = re.compile(r"(^|_)(test|tests|testing|mock|fake)(_|$)")
_QUOTED = re.compile(rb"""("{3}|'{3}|["'`])(?:\\.|(?!\1).)*+\1""", re.DOTALL)


class Literals:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._definitions = Definitions(program)
        self._places = Places(program)
        self._statements: dict[str, list[ir.Span]] = {}
        self._located: dict[ir.Node, ir.Span] = {}

    def secrets(self, terms: Iterable[Term]) -> Iterator[Secret]:
        found: list[Secret | None] = []
        borrowed: list[Secret | None] = []
        for term in terms:
            if type(term.node) in _USERS:
                for use in uses_at(term, self._definitions):
                    secret = self._secret(use)
                    (borrowed if secret and secret.place.path != term.path else found).append(secret)
            elif (text := text_of(term.node)) and ("@" in text or "=" in text):
                found.append(self._address(term, text))
        # A literal is best described by what its own file does with it.
        return filter(None, found + borrowed)

    def _secret(self, use: Use) -> Secret | None:
        literal, is_default = self._literal(use.value)
        value = text_of(literal.node)
        if not value:
            return None
        least = least_bar(self._program.target.files[literal.path])
        if least is None or not clears(value, use.credential.at_least(least).bar):
            return None
        words = use.words
        if is_default and not use.is_default:
            words += " by default"
        if literal.path != use.value.path:
            words += f" in {use.value.path}"
        return self._placed(
            literal, use._replace(words=words, is_default=is_default or use.is_default), value
        )

    def _address(self, literal: Term, text: str) -> Secret | None:
        least = least_bar(self._program.target.files[literal.path])
        if least is None or not any(address_passwords(text, least)):
            return None
        use = Use(literal, Credential(Kind.PASSWORD, least), "", "an address that holds a credential")
        return self._placed(literal, use, text)

    def _placed(self, literal: Term, use: Use, value: str) -> Secret | None:
        at = self._locate(literal, value, use.name)
        symbol = self._places.symbol(literal.path, at)
        if _TEST_SYMBOL.search(words_of(symbol)):
            return None
        kind = use.credential.kind
        table = self._statement(literal) if kind == Kind.PASSWORD else None
        return Secret(
            kind, value, self._places.place(literal.path, at), use.words, use.is_default, symbol, table
        )

    def _literal(self, term: Term) -> tuple[Term, bool]:
        """What a value comes to, and whether it does so only for want of a setting."""
        is_default = False
        for _ in range(MAX_STEPS):
            term = self._definitions.follow(term)
            if fallback := fallback_of(term):
                term, is_default = fallback, True
                continue
            match term.node:
                case ir.Sequence(items=[only]):
                    term = term.part(only)
                case ir.Call(callee=callee) if _RECODING.fullmatch(words_of(last_name(callee))):
                    term = self._recoded(term, term.node)
                case _:
                    break
        return term, is_default

    def _recoded(self, term: Term, call: ir.Call) -> Term:
        """The text of `text.encode("utf-8")`, and of `Buffer.from(text, "hex")`."""
        given = text_of(call.arguments[0]) if call.arguments else "utf"
        if given and re.fullmatch(r"utf-?\d*|ascii|latin-?1|hex|base64", given, re.IGNORECASE):
            return term.part(call.callee.owner if isinstance(call.callee, ir.Member) else ir.UNKNOWN)
        if isinstance(call.callee, ir.Member) and call.callee.name == "getBytes":
            return term.part(call.callee.owner)
        return term.part(call.arguments[0])

    def _locate(self, literal: Term, value: str, name: str) -> ir.Span:
        """A constant has no span, so look for its text in the span round it, after its name if it has one."""
        if literal.node not in self._located:
            source = self._places.source(literal.path)
            start, end = ir.offsets(literal.at)
            named = source.find(name.encode(), start, end) if name else -1
            after = (
                named + len(name.encode()) + (source[named - 1 : named] in b"\"'") if named >= 0 else start
            )
            # The span of a parameter ends before its default.
            found = _spelt(value, source, after, end) or _spelt(value, source, start, end)
            if found is None and not _QUOTED.search(source, after, end):
                found = ir.span(*later.span()) if (later := _QUOTED.search(source, end)) else None
            self._located[literal.node] = found or self._quoted(source, after, end)
        return self._located[literal.node]

    def _quoted(self, source: bytes, start: int, end: int) -> ir.Span:
        """All the quoted text there, for a value that is spelt with escapes or in pieces."""
        found = list(_QUOTED.finditer(source, start, end))
        return ir.span(found[0].start(), found[-1].end()) if found else ir.span(start, end)

    def _statement(self, literal: Term) -> Hashable:
        """The function, or the statement of the module, that a literal stands in."""
        if literal.function:
            return literal.function.at
        if literal.path not in self._statements:
            body = self._program.module(literal.path).namespace.body
            self._statements[literal.path] = sorted(getattr(statement, "at", 0) for statement in body)
        spans, (start, _) = self._statements[literal.path], ir.offsets(literal.at)
        index = bisect.bisect(spans, ir.span(start + 1, 0))
        return spans[index - 1] if index and start < ir.offsets(spans[index - 1])[1] else None


def _spelt(value: str, source: bytes, start: int, end: int) -> ir.Span | None:
    """Where the value first stands in quotes."""
    text = value.encode(errors="replace")
    offsets = [source.find(quote + text + quote, start, end) for quote in (b'"', b"'", b"`")]
    first = min((offset for offset in offsets if offset >= 0), default=None)
    return None if first is None else ir.span(first, first + len(text) + 2)
