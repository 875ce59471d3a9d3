"""Read the values that code gives to headers and options."""

import re
from collections.abc import Iterable, Iterator

from contract.code import ir
from contract.code.definitions import Definitions
from contract.code.places import Places
from contract.code.program import Program
from contract.code.terms import Term, last_name, terms_in, text_of
from contract.search import files_matching
from domains.security.detectors.headers.layers import UNKNOWN, Header

# Values that are built from one another many times over must not take for ever.
MAX_PARTS = 400

_TIDYING = frozenset({"replace", "replaceAll", "trim", "strip", "encode", "toString"})
_DEVELOPMENT = re.compile(r"(?i:debug|testing)|(?:\b|_|is)(?i:dev|development|local)\b")
# The names under which Django and django-csp export the keywords of a policy.
_KEYWORDS = {
    name: f"'{name.lower().replace('_', '-')}'" for name in ("SELF", "NONE", "UNSAFE_INLINE", "UNSAFE_EVAL")
}


class Reader:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.definitions = Definitions(program)
        self.places = Places(program)
        self._parts_left = 0

    def header(self, name: str, value: str, at: Term) -> Header:
        return Header(name, value, self.places.first_line(at.path, at.at), self.places.symbol(at.path, at.at))

    def is_mentioned(self, word: str) -> bool:
        return bool(files_matching(self.program, self.program.outlines, rf"\b{word}\b"))

    def constant(self, term: Term | None) -> ir.Literal:
        """The term's value, or `UNKNOWN`. An option that is not given is None."""
        node = self.definitions.follow(term).node if term else ir.NOTHING
        return node.value if isinstance(node, ir.Constant) else UNKNOWN

    def items(self, term: Term) -> list[Term]:
        """The items of a list, or else the one value."""
        term = self.definitions.follow(term)
        return [term.part(item) for item in term.node.items] if isinstance(term.node, ir.Sequence) else [term]

    def text(self, term: Term) -> str:
        """The term as text, with `UNKNOWN` for each part that only the running program knows."""
        self._parts_left = MAX_PARTS
        return self._text(term)

    def policy(self, term: Term) -> str:
        """A Content-Security-Policy, from its text or from a table of its directives."""
        term = self.definitions.follow(term)
        if not isinstance(term.node, ir.Mapping):
            return self.text(term)
        entries = term.entries()
        if len(entries) < len(term.node.entries):
            return UNKNOWN
        return "; ".join(self.directive(name, sources) for name, sources in entries.items())

    def directive(self, name: str, sources: Term) -> str:
        hyphenated = re.sub(r"(?<=[a-z])(?=[A-Z])|_", "-", name).lower()
        return " ".join([hyphenated, *map(self.text, self.items(sources))])

    def _text(self, term: Term) -> str:
        self._parts_left -= 1
        if self._parts_left < 0:
            return UNKNOWN
        term = self.definitions.follow(term)
        match term.node:
            case ir.Constant(value=value):
                return str(value).lower() if isinstance(value, bool) else str(value)
            case ir.Interpolation(parts=parts) | ir.Operation(operator="+", operands=parts):
                return "".join(self._text(term.part(part)) for part in parts)
            case ir.Call(callee=ir.Member(owner=owner, name="join"), arguments=[argument]):
                glue, pieces = (owner, argument) if text_of(owner) is not None else (argument, owner)
                return self._text(term.part(glue)).join(map(self._text, self.items(term.part(pieces))))
            case ir.Call(callee=ir.Member(owner=owner, name=name), arguments=arguments) if name in _TIDYING:
                keeps_words = all(not (text_of(each) or "?").strip() for each in arguments[1:])
                return self._text(term.part(owner)) if keeps_words else UNKNOWN
        return _KEYWORDS.get(last_name(term.node), UNKNOWN)


def without_development(terms: Iterable[Term]) -> Iterator[Term]:
    """Leave out the branches that run only while debugging."""
    left_out: set[ir.Node] = set()
    for term in terms:
        if term.node in left_out:
            continue
        if isinstance(term.node, ir.If | ir.Conditional) and (branch := _development_branch(term.node)):
            left_out.update(inner.node for inner in terms_in(branch, term.path, None))
        yield term


def _development_branch(choice: ir.If | ir.Conditional) -> list[ir.Statement]:
    test, is_negated = (choice.test.value, True) if isinstance(choice.test, ir.Not) else (choice.test, False)
    words = " ".join(text_of(term.node) or last_name(term.node) for term in terms_in([test], "", None))
    is_development = _DEVELOPMENT.search(words) is not None
    if not is_development and "prod" not in words.lower():
        return []
    branch = choice.then if is_development != is_negated else choice.otherwise
    return branch if isinstance(branch, list) else [branch]
