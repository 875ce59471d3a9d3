"""Stages and their slot contracts: a stage may touch only the slots that it declares."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import msgspec
from pydantic import TypeAdapter

if TYPE_CHECKING:
    from typing_extensions import TypeForm

Value = TypeVar("Value")
Context = TypeVar("Context")


class SlotContractError(Exception):
    """A stage touched a slot that it did not declare, or left one unwritten that it did."""


class Slot(msgspec.Struct, Generic[Value], frozen=True):
    """A named result that passes between stages. It serialises without loss."""

    name: str
    type: "TypeForm[Value]"

    def dump(self, value: Value) -> bytes:
        return TypeAdapter(self.type).dump_json(value)

    def load(self, data: bytes) -> Value:
        return TypeAdapter(self.type).validate_json(data)


class Slots(msgspec.Struct, frozen=True):
    """The slots as one reader sees them."""

    reader: str
    reads: Collection[Slot[Any]]
    writes: Collection[Slot[Any]]
    values: dict[Slot[Any], Any]

    def __getitem__(self, slot: Slot[Value]) -> Value:
        if slot not in self.reads:
            raise SlotContractError(f'{self.reader} reads "{slot.name}" without declaring it')
        value: Value = self.values[slot]
        return value

    def __setitem__(self, slot: Slot[Value], value: Value) -> None:
        if slot not in self.writes:
            raise SlotContractError(f'{self.reader} writes "{slot.name}" without declaring it')
        self.values[slot] = value


class Stage(msgspec.Struct, Generic[Context], frozen=True):
    run: Callable[[Context, Slots], None]
    reads: Collection[Slot[Any]]
    writes: Collection[Slot[Any]]


def stage(
    *, reads: Collection[Slot[Any]] = (), writes: Collection[Slot[Any]]
) -> Callable[[Callable[[Context, Slots], None]], Stage[Context]]:
    return lambda run: Stage(run, reads, writes)


def run_stages(
    stages: Iterable[Stage[Context]], context: Context, events: list[dict[str, Any]] | None = None
) -> Mapping[Slot[Any], Any]:
    """Each stage's start and end are added to `events`, named as the steps of a model's loop are."""
    events = [] if events is None else events
    values: dict[Slot[Any], Any] = {}
    for current in stages:
        name = current.run.__name__
        _require(current.reads, values, f"{name} runs before the stage that writes")
        events.append({"event": "loop_iteration_start", "step": name})
        current.run(context, Slots(name, current.reads, current.writes, values))
        _require(current.writes, values, f"{name} did not write")
        events.append({"event": "loop_iteration_end", "step": name})
    return values


def _require(slots: Iterable[Slot[Any]], written: Collection[Slot[Any]], problem: str) -> None:
    for slot in slots:
        if slot not in written:
            raise SlotContractError(f'{problem} "{slot.name}"')
