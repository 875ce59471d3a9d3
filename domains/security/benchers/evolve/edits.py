"""An edit that is proposed, and its place in the ledger."""

from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit
from pydantic import Field

from contract.datafiles import DataModel

Value = str | float | None


class Edit(DataModel):
    """Loosely typed, so that what is forbidden reaches the validator, which says why."""

    lever: str = Field(description='"rule" or "policy".')
    target: str = Field(default="", description="A rule's id; for the policy's scope, a CWE, as in CWE-79.")
    field: str
    value: Value = Field(description="Null takes the ledger's entry away, as only an undoing may.")
    reason: str = Field(min_length=1)
    retry: str = Field(default="", description="Why an edit that was reverted deserves another try.")

    @property
    def keys(self) -> tuple[str, ...]:
        if self.lever == "rule":
            return "rules", self.target, self.field
        if self.field in ("evidence_floor", "scope"):
            return "policy", self.field, *filter(None, [self.target])
        return "policy", "score", *self.field.split(".")

    def is_same_as(self, other: "Edit") -> bool:
        return (self.keys, self.value) == (other.keys, other.value)

    def __str__(self) -> str:
        value = "unset" if self.value is None else self.value
        return f"{self.target or self.lever}: {self.field} = {value}"


class Proposal(DataModel):
    """The edits of one round, which are kept or reverted together."""

    edits: tuple[Edit, ...]
    expects_to_lose: tuple[str, ...] = Field(default=(), description="Cells that will no longer be caught.")


def value_at(tables: Any, keys: Iterable[str]) -> Any:
    for key in keys:
        tables = tables.get(key) if isinstance(tables, Mapping) else None
    return tables


def apply(ledger: str, edits: Iterable[Edit]) -> str:
    """Comments and layout are kept."""
    document = tomlkit.parse(ledger)
    for edit in edits:
        _put(document, edit.keys, edit.value)
    return document.as_string().rstrip("\n") + "\n"


def _put(table: Any, keys: tuple[str, ...], value: Value) -> None:
    key, inner = keys[0], keys[1:]
    if not inner and value is not None:
        table[key] = value
    elif inner and key in table:
        _put(table[key], inner, value)
        if not table[key]:
            del table[key]
    elif value is not None:
        nested: object = value
        for name in reversed(inner):
            nested = {name: nested}
        table[key] = nested
    elif key in table:
        del table[key]
