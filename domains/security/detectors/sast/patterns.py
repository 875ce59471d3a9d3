"""What a rule's `pattern` asks of the taint engine."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from contract.datafiles import DataModel
from contract.rules import Rule
from domains.security.taint.kinds import GUESS_FACTOR, Interest

_MOST_GUESSES = 4
# That a parameter is a stranger's is a guess to begin with.
_MOST_GUESSES_IN_LIBRARY = 2


class Pattern(DataModel):
    """With no `sources`, the sink's call is a flaw in itself, as it may also be `even_unreached` by them.

    With `in_libraries`, a public function's parameter is a source too, but only where it bears the
    `library_marks`, as when it is built into a longer text. A function that hands its parameter straight to
    a sink exists to do just that.

    Where one edit mends all that a value reaches in a function, or anywhere, it is reported `once_per` that.
    """

    sink: str
    sources: tuple[str, ...] = ()
    even_unreached: bool = False
    in_examples: bool = True
    in_libraries: bool = False
    library_marks: tuple[str, ...] = ("reworked",)
    once_per: Literal["line", "function", "source"] = "line"
    report_at: Literal["sink", "source"] = "sink"


class Query(NamedTuple):
    rule: Rule
    pattern: Pattern

    def interests(self) -> Iterator[Interest]:
        # A path that has fallen below the threshold is not worth following any further.
        share = max(self.rule.threshold, 0.01) / max(self.rule.confidence, 0.01)
        guesses = min(_MOST_GUESSES, max(0, math.floor(math.log(share, GUESS_FACTOR))))
        in_library = min(guesses, _MOST_GUESSES_IN_LIBRARY)
        for label in self.pattern.sources:
            yield Interest(self.pattern.sink, label, in_library if label == "parameter" else guesses)
        if self.pattern.in_libraries:
            yield Interest(
                self.pattern.sink,
                "parameter",
                in_library,
                self.pattern.library_marks,
            )

    def wants(self, kind: str, label: str | None) -> bool:
        if kind != self.pattern.sink:
            return False
        if label is None:
            return self.pattern.even_unreached or not self.pattern.sources
        return label in self.pattern.sources or (label == "parameter" and self.pattern.in_libraries)


def queries_of(rules: Sequence[Rule]) -> list[Query]:
    return [Query(rule, rule.parse_pattern(Pattern)) for rule in rules]
