"""The ledger: what a team has learnt about the rules, laid over them as they load."""

import os
from pathlib import Path
from typing import Literal

from pydantic import Field

from contract.configuration import resolve_inside
from contract.datafiles import DataModel, load_toml
from contract.errors import ConfigurationError
from domains.security.settings import Share, Tuning

DEFAULT_LEDGER = Path(".audit/ledger.toml")


class RuleEntry(Tuning):
    precision: Share | None = None
    """As measured; the evidence for the other keys, with no effect of its own."""


class FalsePositive(DataModel):
    finding: str = Field(pattern=r"^[0-9a-f]{16}$")
    reason: str = Field(min_length=1)


class Ledger(DataModel):
    version: Literal[1]
    rules: dict[str, RuleEntry] = Field(default_factory=dict)
    """An entry may outlive its rule, so that a ledger still opens after an upgrade."""
    false_positives: tuple[FalsePositive, ...] = ()


def load_ledger(root: Path, chosen: Path | None) -> Ledger:
    path = chosen or root / DEFAULT_LEDGER
    if not os.path.lexists(path):
        return Ledger(version=1)
    if resolve_inside(root, path) is None:
        raise ConfigurationError(f"{path}: links out of the project; put a copy in its place")
    return load_toml(path, Ledger)
