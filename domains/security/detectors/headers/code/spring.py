"""Find the headers that Spring's configuration asks for."""

from collections.abc import Iterator, Sequence

from contract.code import ir
from contract.code.terms import Term, last_name, terms_in
from domains.security.detectors.headers import layers
from domains.security.detectors.headers.code.reader import Reader
from domains.security.detectors.headers.layers import Header

HINT = "[aA]llowCredentials"

# Spring answers a pattern of "*" with the request's own origin.
_ORIGINS = ("addAllowedOriginPattern", "setAllowedOriginPatterns", "allowedOriginPatterns", "originPatterns")
_CREDENTIALS = ("setAllowCredentials", "allowCredentials")


def spring_headers(terms: Sequence[Term], reader: Reader) -> Iterator[tuple[ir.Function | None, Header]]:
    """Each with the function that asks for it."""
    for term in terms:
        if not isinstance(term.node, ir.Call):
            continue
        positions = [(last_name(term.node.callee), each) for each in term.node.arguments]
        for name, value in (*positions, *term.node.keywords):
            given = term.part(value)
            if name in _ORIGINS and "*" in map(reader.text, _listed(given, reader)):
                yield term.function, reader.header(layers.ALLOW_ORIGIN, layers.ECHO, term)
            elif name in _CREDENTIALS:
                yield term.function, reader.header(layers.ALLOW_CREDENTIALS, reader.text(given), term)
        if _allows_framing(term, term.node, reader):
            yield term.function, reader.header(layers.FRAME_OPTIONS, "allowall", term)


def _listed(term: Term, reader: Reader) -> list[Term]:
    """The items of `List.of(...)` and its like, or of an array."""
    term = reader.definitions.follow(term)
    return [*map(term.part, term.node.arguments)] if isinstance(term.node, ir.Call) else reader.items(term)


def _allows_framing(term: Term, call: ir.Call, reader: Reader) -> bool:
    """As `frameOptions().disable()` does, and `frameOptions` with a function that calls `disable`."""
    match call:
        case ir.Call(callee=ir.Member(owner=ir.Call(callee=ir.Member(name="frameOptions")), name="disable")):
            return True
        case ir.Call(callee=ir.Member(name="frameOptions"), arguments=[given]):
            found = reader.definitions.function(term.part(given))
            inside = terms_in(found[0].body, term.path, None) if found else ()
            return any(last_name(each.node) == "disable" for each in inside)
    return False
