"""Tell whether the guard that a suppression relies on still stands."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from contract.finding import Finding
from contract.suppressions.layout import Layout

_FUNCTION = re.compile(
    r"\b(?:def|func|function)\b|=>|^\s*(?!(?:if|else|for|while|switch|catch|try|with)\b)\w[^=;]*\)[^;=]*\{\s*$"
)
_IMPORT = re.compile(r"\s*(?:import\b|from\s+\S+\s+import\b)")
_DEFINING = ("def", "func", "function", "class")


class Guard(NamedTuple):
    code: str
    path: str = ""
    """Where it stands. Without one, in the finding's function or in one that the trace passes through."""


def stands(guard: Guard, finding: Finding, layout_of: Callable[[str], Layout]) -> bool:
    """The code must be there token for token. A comment, an import or its own definition is no use of it."""
    if guard.path:
        regions = [layout_of(guard.path).live_lines]
    else:
        places = {finding.place, *(step.place for step in finding.trace)}
        regions = [list(_function_round(layout_of(place.path), place.line)) for place in places]
    wanted = _tokens(guard.code)
    use = re.compile("".join(f"(?<! {word})" for word in _DEFINING) + re.escape(wanted))
    texts = ("\n".join(line for line in region if not _IMPORT.match(line)) for region in regions)
    return bool(wanted.strip()) and any(use.search(_tokens(text)) for text in texts)


def _tokens(code: str) -> str:
    words = re.findall(r"\w+|[^\s,]", code.replace("'", '"'))
    return f" {' '.join(words)} "


def _function_round(layout: Layout, line: int) -> Iterator[str]:
    """By indentation: the function with its decorators, and the heads of whatever encloses it."""
    lines = layout.live_lines
    if line >= len(lines):
        return
    start = layout.statement_for(line).start
    while start + 1 < len(lines) and lines[start].lstrip().startswith("@"):
        start = layout.statement_for(layout.statement_for(start).stop).start
    heads = list(_heads(layout, start))
    function = next((head for head in heads if _FUNCTION.search(" ".join(lines[n] for n in head))), None)
    if function is None:
        yield from lines
        return
    for head in heads:
        yield from lines[_first_decorator(layout, head.start) : head.stop]
    for text in lines[function.stop :]:
        if text.strip() and _indent(text) <= _indent(lines[function.start]):
            return
        yield text


def _heads(layout: Layout, start: int) -> Iterator[range]:
    """The statement at `start`, and then each that it is indented under."""
    lines: Sequence[str] = layout.live_lines
    depth = None
    for number in range(min(start, len(lines) - 1), 0, -1):
        if lines[number].strip() and (depth is None or _indent(lines[number]) < depth):
            head = layout.statement_for(number)
            depth = min(_indent(lines[number]), _indent(lines[head.start]))
            yield head


def _first_decorator(layout: Layout, start: int) -> int:
    for number in range(start - 1, 0, -1):
        if number < start and layout.lines[number].strip():
            above = layout.statement_for(number).start
            if not layout.lines[above].lstrip().startswith("@"):
                break
            start = above
    return start


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
