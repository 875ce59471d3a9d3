"""Find tokens and private keys by the shapes that rules give."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from contract.datafiles import DataModel
from contract.finding import Reachability
from contract.lines import Lines
from contract.outcome import Match
from contract.rules import Rule
from contract.search import ExpressionError, compile_expression
from contract.target import SourceFile
from domains.security.detectors.secrets.values import is_filler
from domains.security.purpose import Purpose, purpose_of

# Random text as long as the shortest token has more different characters than this.
MIN_VARIETY = 9
# Of a token in a test or in vendored code, which is more often made up than leaked.
DOUBT = 0.6


class _Pattern(DataModel):
    shapes: dict[str, str] = {}  # noqa: RUF012 - Pydantic copies defaults.
    """Regular expressions by what they find. If one has a group, that is the secret."""
    is_key: bool = False
    """Tests and examples need private keys that work, so those are no leak."""


class _Shape(NamedTuple):
    rule: str
    name: str
    expression: Any
    is_key: bool


class Shapes:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._shapes = [shape for rule in rules for shape in _shapes_of(rule)]
        self.sources = [
            (shape.rule, shape.name, shape.expression.pattern, shape.is_key) for shape in self._shapes
        ]
        self._any = compile_expression("|".join(f"(?:{source})" for _, _, source, _ in self.sources).encode())

    def occur_in(self, content: bytes) -> bool:
        return bool(self._shapes) and self._any.search(content) is not None

    def matches(self, file: SourceFile, text: str) -> Iterator[Match]:
        lines = Lines(file.path, text)
        is_doubtful = file.role in ("test", "vendored")
        for shape in self._shapes:
            if shape.is_key and purpose_of(file) == Purpose.ILLUSTRATION:
                continue
            for found in shape.expression.finditer(text):
                start, end = found.span(min(shape.expression.groups, 1))
                if _is_made_up(text[start:end], shape):
                    continue
                yield Match(
                    shape.rule,
                    lines.place(start, end),
                    message=f"This has the shape of {shape.name}.",
                    reachability=Reachability.UNKNOWN if is_doubtful else Reachability.REACHABLE,
                    confidence=DOUBT if is_doubtful else 1.0,
                )


def _is_made_up(secret: str, shape: _Shape) -> bool:
    # Real keys hold long runs of one character, where their encoding pads a number.
    if shape.is_key:
        return len(set(secret.split("-----")[2 if secret.count("-----") > 1 else 0])) < 3 * MIN_VARIETY
    return len(set(secret)) < MIN_VARIETY or is_filler(secret)


def _shapes_of(rule: Rule) -> Iterator[_Shape]:
    pattern = rule.parse_pattern(_Pattern)
    if pattern.shapes and not rule.masks:
        raise rule.error("pattern", "its matches are secrets, and would be shown; add masks = true")
    for name, source in pattern.shapes.items():
        try:
            yield _Shape(rule.id, name, compile_expression(source), pattern.is_key)
        except ExpressionError as error:
            problem = error.args[0].decode(errors="replace")
            raise rule.error("pattern", f'"{name}": {problem}; write it in the syntax of RE2') from None
