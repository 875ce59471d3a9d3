"""The format of a model file: what libraries, and a team's own code, do with values. See docs/models.md."""

from __future__ import annotations

import re
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, PlainValidator

_SELECTOR = re.compile(
    r"(?:(?P<position>\d+)(?P<onwards>:)?(?:\|(?P<alias>[\w|]+))?"
    r"|(?P<keyword>[A-Za-z_%][\w|%-]*|\*\*?|<[^<>]+>))"
    r"(?P<steps>(?:\.[\w$%-]+|\[\]|\{\})*)"
)
_STEP = re.compile(r"\[\]|\{\}|[\w$%-]+")

ANY_VALUE = "[]"
ANY_KEY = "{}"


class Selector(NamedTuple):
    """Picks a value out of a call: `0|url.host` is the field `host` of the first argument or of `url=`."""

    position: int | None
    keywords: tuple[str, ...]
    onwards: bool
    steps: tuple[str | int, ...]


def _selector(text: object) -> Selector:
    if not isinstance(text, str) or not (match := _SELECTOR.fullmatch(text)):
        raise ValueError('write an argument as "0", "0|name", "name", "self" or "*"')
    position, keywords = match["position"], match["alias"] or match["keyword"]
    steps = [int(step) if step.isdecimal() else step for step in _STEP.findall(match["steps"])]
    return Selector(
        int(position) if position else None,
        tuple(keywords.split("|")) if keywords else (),
        bool(match["onwards"]),
        tuple(steps),
    )


Argument = Annotated[Selector, PlainValidator(_selector)]
Pattern = re.Pattern[str]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    # Rows are keys of the analysis' memo, and no two are the same row.
    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other


class Condition(Table):
    """Holds if every test that it names does, or with `negate`, if one does not."""

    arg: Argument | None = None
    present: bool | None = None
    equals: list[bool | int | str] | None = None
    none: bool = False
    below: int | None = None
    matches: Pattern | None = None
    type: list[str] | None = None
    shape: Literal["sequence", "mapping", "text", "unknown"] | None = None
    tainted: bool | None = None
    label: str | None = None
    marked: str | None = None
    harms: str | None = None
    function: bool = False
    does_nothing: bool = False
    parameters: int | None = None
    discarded: bool = False
    backtracks: Literal["search", "match", "fullmatch"] | None = None
    imports: str | None = None
    file_imports: list[str] = []
    binds: str | None = None
    file: Pattern | None = None
    mentions: Pattern | None = None
    negate: bool = False


class Row(Table):
    names: list[str]
    when: list[Condition] = []


class Source(Row):
    label: str = "input"
    safe_for: list[str] = []
    marks: list[str] = []
    guesses: int = 0


class Sink(Row):
    """With no `args`, the call itself is the flaw. A `certain` one takes no value that was guessed at.

    What arrives `counts_as` bearing those marks. The flaw is placed `where` a located value was made.
    """

    kinds: list[str]
    args: list[Argument] = []
    marked: str | None = None
    counts_as: list[str] = []
    # What a finding here loses in confidence, as if it had taken so many.
    guesses: int = 0
    where: Argument | None = None
    certain: bool = False
    # Whether only the value itself counts, and not what it holds.
    shallow: bool = False
    unless_it_fits: Argument | None = None


class Sanitizer(Row):
    cleans: list[str]
    marks: list[str] = []


class Guard(Row):
    """A check of `subject` against `pattern`, a regular expression, or for the text `absent`."""

    subject: Argument
    outcome: bool | Literal["returns"] = True
    cleans: list[str] = []
    marks: list[str] = []
    pattern: Argument | None = None
    anchored: Literal["search", "match", "fullmatch"] = "search"
    absent: Argument | None = None
    # A name that is true, as a selector, on the paths where the check has had its outcome.
    tells: str | None = None
    # Whether it also speaks for the function's parameters that the subject was made from.
    with_its_sources: bool = False
    absent_characters: Argument | None = None
    # It speaks only for the subject's fields whose tags match this.
    tagged: Pattern | None = None


class Flow(Row):
    """What a call returns. The first row whose conditions hold is the one that applies."""

    returns: str | None = None
    text: str | None = None
    gives: list[Argument] = []
    derives: list[Argument] = []
    keeps: dict[str, Argument] = {}
    calls: Argument | None = None
    passing: list[Argument] = []
    operation: str | None = None
    using: list[Argument] = []
    located: bool = False
    many: bool = False
    under: list[str] = []
    fills: Argument | None = None
    views: list[str] = []
    undoes: list[str] = []
    only: list[str] = []
    marks: list[str] = []
    exits: bool = False


class Callback(Row):
    """A function that the library will call, and whose result goes nowhere."""

    calls: Argument
    passing: list[Argument]


class Entry(Row):
    """A call that registers a handler, or that makes a decorator which does."""

    style: str
    handlers: list[Argument] = []
    route: Argument | None = None
    template: Argument | None = None
    checked_by: Argument | None = None


class Convention(Table):
    """Handlers that a framework finds by their name, signature or class, with no call to register them."""

    style: str
    signature: Pattern | None = None
    exports: list[str] = []
    bases: list[str] = []
    takes: list[str] = []
    imports: list[str] = []
    file: Pattern | None = None
    listed: Pattern | None = None
    listed_in: Pattern | None = None
    certain: bool = True


class Screening(Table):
    """Middleware that is made from a schema checks these `parts` of the first argument of later handlers.

    One of the project's own counts only if its code has all the `words`.
    """

    parts: list[str]
    words: list[Pattern]


class Style(Table):
    """How a framework calls its handlers. A parameter is given a type's name, or `input`, or `unknown`."""

    parameters: list[str] = []
    receiver: str | None = None
    named: dict[str, str] = {}
    others: Literal["input", "route", "guessed", "decorated", "unknown"] = "unknown"
    placeholder: Pattern | None = None
    safe_converters: Pattern | None = None
    validates: bool = False
    injectors: list[str] = []
    methods: Pattern | None = None
    responds: str | None = None
    screening: Screening | None = None
    template_field: str | None = None


class Scalar(Table):
    """Types whose values cannot carry an attack, where a declared type is enforced."""

    names: list[str]
    cleans: list[str] = ["injection"]


class Context(Table):
    """What happens to a value that is put into a text, going by the text before it or all round it."""

    before: Pattern | None = None
    around: Pattern | None = None
    marked: str | None = None
    cleans: list[str] = []
    undoes: list[str] = []
    marks: list[str] = []


class Word(Table):
    """Names, in snake case, that make a read a source of `label`, a write a `sink`, or a key clean."""

    pattern: Pattern
    label: str | None = None
    sink: str | None = None
    members_only: bool = False
    cleans: list[str] = []


class Label(Table):
    """A sort of source: what a trace calls it, and the guesses up to which it is followed as an attack."""

    note: str
    attack_up_to: int = -1


class ModelFile(Table):
    version: Literal[1]
    language: str | None = None
    # Whether functions are spelt with a capital too, so that only a name with members is a type's.
    capitalised_functions: bool = False
    # Whether `$` in a regular expression matches only at the very end, and not before a last line break.
    strict_dollar: bool = False
    # For each kind of sink, its facets; for each facet, the sets of characters without which it is safe.
    kinds: dict[str, dict[str, list[str]]] = {}
    # The kinds of sink that teams wrap, and what a caller of the wrapper does that puts the flaw there.
    wrapped: dict[str, Literal["builds", "passes"]] = {}
    groups: dict[str, list[str]] = {}
    labels: dict[str, Label] = {}
    marks: list[str] = []
    # Marks that make a value safer, and so hold only where every path has set them.
    assurances: list[str] = []
    aliases: dict[str, str] = {}
    extends: dict[str, str] = {}
    styles: dict[str, Style] = {}
    sources: list[Source] = Field([], alias="source")
    sinks: list[Sink] = Field([], alias="sink")
    sanitizers: list[Sanitizer] = Field([], alias="sanitizer")
    guards: list[Guard] = Field([], alias="guard")
    flows: list[Flow] = Field([], alias="flow")
    callbacks: list[Callback] = Field([], alias="callback")
    entries: list[Entry] = Field([], alias="entry")
    conventions: list[Convention] = Field([], alias="convention")
    scalars: list[Scalar] = Field([], alias="scalar")
    contexts: list[Context] = Field([], alias="context")
    words: list[Word] = Field([], alias="word")
