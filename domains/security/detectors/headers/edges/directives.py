"""Parse the nested blocks in which nginx and Caddy are configured."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from contract.finding import Place
from contract.lines import Lines
from domains.security.detectors.headers.layers import MalformedError

MAX_DEPTH = 50

_COMMON = r"""\#[^\n]* | \{%[^\n]*?%\} | (?P<quoted>"(?:[^"\\]|\\.)*+"|{others})"""
# In nginx a directive ends at a semicolon. Templates put ${name} and {{ name }} into words.
NGINX = re.compile(
    _COMMON.replace("{others}", r"'(?:[^'\\]|\\.)*+'")
    + r"""| (?P<word>(?:\$\{\w+\}|\{\{[^{}\n]*\}\}|[^\s;{}"'])(?:\$\{\w+\}|\{\{[^{}\n]*\}\}|[^\s;{}])*+)
    | (?P<mark>[;{}]) | (?P<stray>["'])""",
    re.VERBOSE | re.DOTALL,
)
# In a Caddyfile it ends with its line, and a brace that touches a word is part of a placeholder.
CADDY = re.compile(
    _COMMON.replace("{others}", "`[^`]*+`")
    + r"""| \\\n | (?P<mark>\n|[{}](?!\S)) | (?P<stray>["`]) | (?P<word>\S+)""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(slots=True, eq=False)
class Directive:
    words: list[str]
    place: Place
    children: list["Directive"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.words[0] if self.words else ""

    @property
    def arguments(self) -> list[str]:
        return self.words[1:]

    def named(self, *names: str) -> list["Directive"]:
        return [child for child in self.children if child.name in names]

    def descendants(self) -> Iterator["Directive"]:
        for child in self.children:
            yield child
            yield from child.descendants()


def parse(path: str, text: str, syntax: re.Pattern[str]) -> Directive:
    """A file, as one directive that holds all the others."""
    lines = Lines(path, text)
    blocks = [Directive([], lines.place(0, 0))]
    words: list[str] = []
    start = end = 0
    for token in syntax.finditer(text + "\n"):
        kind = token.lastgroup
        if kind == "stray":
            raise MalformedError(f"the quote on line {lines.place(*token.span()).line} is not closed")
        if kind in ("word", "quoted"):
            start, end = start if words else token.start(), token.end()
            words.append(token[0] if kind == "word" else re.sub(r"""\\(["'])""", r"\1", token[0][1:-1]))
        elif kind == "mark":
            if words or token[0] == "{":
                blocks[-1].children.append(Directive(words, lines.place(start, end)))
                words = []
            if token[0] == "{":
                blocks.append(blocks[-1].children[-1])
            elif token[0] == "}":
                blocks.pop()
            if not 0 < len(blocks) <= MAX_DEPTH:
                problem = f"nests over {MAX_DEPTH} blocks" if blocks else "closes no block"
                raise MalformedError(f"the brace on line {lines.place(*token.span()).line} {problem}")
    if len(blocks) > 1:
        raise MalformedError(f"the block on line {blocks[-1].place.line} is not closed")
    return blocks[0]
