"""What the manifest says of a scan's use of a model."""

from typing import Any, Literal

from pydantic import Field

from contract.datafiles import DataModel
from contract.ladder.failures import Failure
from contract.ladder.spending import Usage

Dropped = Literal["misquoted", "older-than-change", "outside-change", "rejected", "unreachable"]
Trajectories = dict[str, list[dict[str, Any]]]
"""The events of each scope, and of the scan itself, under the names of harnessx's hooks."""


class Degradation(DataModel):
    """Work of bands 1 and 2 that was not done. What the rules found is whole all the same."""

    failure: Failure
    reason: str
    remedy: str
    scopes: tuple[str, ...] = Field(description="The titles of those that it befell.")


class LlmRecord(DataModel):
    model: str | None
    scan_id: str = Field(description="The run id in the trajectories. A resumed scan has the same.")
    rolls: int
    budget: int
    usage: Usage
    scopes: int
    answered: int = Field(description="The scopes for which every call succeeded.")
    dropped: dict[Dropped, int] = Field(description="The model's findings that are not reported, by reason.")
    degradations: tuple[Degradation, ...]
