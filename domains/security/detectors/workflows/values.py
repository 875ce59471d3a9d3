"""What an outsider controls in a value, and how it got there."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Flag, auto

from contract.finding import Place, Reachability, Step
from domains.security.detectors.workflows.expressions import ANY, Path

MAX_TRACE = 16
MAX_PATH = 8

_WHOLE = "**"
_IDENTIFIERS = ("id", "number", "sha")


class Kind(Flag):
    TEXT = auto()
    CHANGE = auto()
    """Names a commit of a pull request, or the fork that it comes from."""


@dataclass(frozen=True, slots=True)
class Flow:
    origin: str
    reachability: Reachability
    trace: tuple[Step, ...]


Value = Mapping[Kind, Flow]
"""Empty if outsiders have no say in it."""


def arising(kinds: Kind, origin: str, place: Place, reachability: Reachability) -> Value:
    notes = {Kind.TEXT: f"an outsider can write {origin}", Kind.CHANGE: f"{origin} names a stranger's change"}
    return {kind: Flow(origin, reachability, (Step(place, notes[kind]),)) for kind in kinds}


def union(values: Iterable[Value]) -> Value:
    """The best evidenced flow of each kind."""
    best: dict[Kind, Flow] = {}
    for value in values:
        for kind, flow in value.items():
            if kind not in best or flow.reachability.rank > best[kind].reachability.rank:
                best[kind] = flow
    return best


def through(value: Value, place: Place, note: str) -> Value:
    step = Step(place, note)
    return {kind: replace(flow, trace=(*flow.trace[:MAX_TRACE], step)) for kind, flow in value.items()}


def without_text(value: Value) -> Value:
    return {kind: flow for kind, flow in value.items() if kind != Kind.TEXT}


class Contexts:
    """The values of contexts such as `env`, `inputs` and `steps` at one point of a run."""

    def __init__(self, outer: "Contexts | None" = None) -> None:
        self._values: ChainMap[Path, Value] = ChainMap() if outer is None else outer._values.new_child()

    def define(self, prefix: Path, values: Mapping[str, Value]) -> None:
        for name, value in values.items():
            path = tuple(part.lower() for part in (*prefix, name))
            self._values[path] = value
            if value:
                self._values[(path[0], ANY, *path[2:])] = value
                self._values.update({(*path[:end], _WHOLE): value for end in range(1, len(path))})

    def get(self, path: Path, whole: bool = False) -> Value:
        for end in range(min(len(path), MAX_PATH), 0, -1):
            if (value := self._values.get(path[:end])) is not None:
                is_identifier = end < len(path) and path[-1] in _IDENTIFIERS
                return without_text(value) if is_identifier else value
        return self._values.get((*path, _WHOLE), {}) if whole else {}
