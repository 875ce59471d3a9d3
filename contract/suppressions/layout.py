"""Find a file's comments and statements from its brackets and quotes, whatever its language."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

_HASH_COMMENTS = {"python", "ruby", "shell", "perl", "r", "elixir", "powershell"}

_SHORT_STRING = r""" "(?:\\.|[^"\\\n])*+" | '(?:\\.|[^'\\\n])*+' """
_WITH_HASHES = rf"""
    (?P<comment> \#[^\n]* )
    | (?P<prose> \"\"\"(?:\\.|(?!\"\"\").)*+(?:\"\"\")? | '''(?:\\.|(?!''').)*+(?:''')? )
    | {_SHORT_STRING} | (?P<bracket> [][(){{}}] )
"""
_WITH_SLASHES = rf"""
    (?P<comment> //[^\n]* | /\*(?:(?!\*/).)*+(?:\*/)? | ^[ \t]*<!--[^\n]* )
    | (?P<prose> `(?:\\.|[^`\\])*+`? ) | \\.
    | (?<=[(,=:\s]) /(?![*/\s>=])(?:\\.|[^/\\\n]){{1,200}}+/(?=[a-z]*[.,;)\n])
    | {_SHORT_STRING} | (?P<bracket> [][(){{}}] )
"""
# Templates and configuration files: a quote is as likely to be an apostrophe, so a line is a statement.
_PLAIN = r"""
    (?P<comment> (?:<!--|<%--|\{\#|<%\#|\{\{!)[^\n]*?(?:--%?>|\#\}|%>|\}\}|$)
    | (?<!\S)(?:\#|//|;[ ]|--[ ]|/\*)[^\n]* )
"""
_BEFORE_A_LITERAL = re.compile(r"(?:[(\[,=:?|&]|\breturn)\s*\Z")
_LOOK_BACK = 40
_GOES_ON = ("\\", "+", "=", "&&", "||", "?", ".")
_CARRIES_ON = (".", "?", "+ ", ": ", "&&", "||")


@dataclass(frozen=True, slots=True)
class Remark:
    line: int
    text: str


class Layout:
    """Lines count from 1."""

    def __init__(self, text: str, language: str | None) -> None:
        self.remarks: list[Remark] = []
        self._has_blocks = language not in _HASH_COMMENTS
        is_mapper = language == "java" and text.lstrip().startswith("<")
        self._is_plain = is_mapper or language in (None, "template", "jsp")
        self._joined: set[int] = set()
        """The lines that end within a bracket or a string."""
        self._prose: set[int] = set()
        self._comment_edges: list[int] = []
        self._starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))
        self.lines = ["", *"".join(self._without_comments(text)).split("\n")]
        """The code alone."""

    def is_in_comment(self, offset: int) -> bool:
        return bisect(self._comment_edges, offset) % 2 == 1

    @cached_property
    def live_lines(self) -> list[str]:
        """The code, less the inner lines of long strings, where it is only spoken of."""
        return ["" if number in self._prose else line for number, line in enumerate(self.lines)]

    def statement_for(self, line: int) -> range:
        """The statement that a comment on this line is about: the one beside it, or else the next."""
        first = next((n for n in range(line, len(self.lines)) if self.lines[n].strip()), line)
        last = first
        while first > 1 and self._continues(first - 1):
            first -= 1
        while last + 1 < len(self.lines) and self._continues(last):
            last += 1
        return range(first, last + 1)

    def _continues(self, line: int) -> bool:
        if line in self._joined or self._is_plain:
            return line in self._joined
        if not self._has_blocks:
            return self.lines[line].endswith("\\")
        this, following = self.lines[line].rstrip(), self.lines[line + 1].lstrip()
        return this.endswith(_GOES_ON) or following.startswith(_CARRIES_ON)

    def _without_comments(self, text: str) -> Iterator[str]:
        pattern = _PLAIN if self._is_plain else _WITH_SLASHES if self._has_blocks else _WITH_HASHES
        # For each open bracket, whether it joins lines. A block's does not: it holds statements of its own.
        joining = [False]
        copied, line = 0, 1
        for token in re.finditer(pattern, text, re.VERBOSE | re.DOTALL | re.MULTILINE):
            first, last = bisect(self._starts, token.start()), bisect(self._starts, token.end())
            if joining[-1]:
                self._joined.update(range(line, first))
            line = first
            if token.lastgroup == "comment":
                self._comment_edges += token.span()
                parts = token[0].split("\n")
                self.remarks += [Remark(first + offset, part) for offset, part in enumerate(parts)]
                yield text[copied : token.start()] + "\n" * (len(parts) - 1)
                copied = token.end()
            elif token.lastgroup == "prose":
                self._joined.update(range(first, last))
                lead = max(self._starts[first - 1], token.start() - _LOOK_BACK)
                is_alone = not text[lead : token.start()].strip()
                self._prose.update(range(first if is_alone else first + 1, last + is_alone))
            elif token[0] in ("(", "[", "{"):
                joining.append(token[0] != "{" or not self._opens_block(text, token.start()))
            elif token.lastgroup == "bracket" and len(joining) > 1:
                joining.pop()
        yield text[copied:]

    def _opens_block(self, text: str, at: int) -> bool:
        return self._has_blocks and not _BEFORE_A_LITERAL.search(text, max(0, at - _LOOK_BACK), at)
