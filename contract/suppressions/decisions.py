"""What a person has decided about one finding, as the triage file and a domain's ledger record it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import ConfigDict, Field

from contract.configuration import has_own_file
from contract.datafiles import DataModel, load_toml
from contract.finding import Reachability

TRIAGE = ".audit/triage.toml"


class Decision(DataModel):
    """The keys from `rule` on let it follow a finding that moves, and lapse for one that gets worse."""

    model_config = ConfigDict(str_strip_whitespace=True)

    finding: str = Field(pattern=r"^[0-9a-f]{16}$")
    reason: str = Field(min_length=1)
    expires: date | None = None
    """The last day on which it holds."""
    guard: str = ""
    guard_in: str = ""
    rule: str = ""
    path: str = ""
    symbol: str = ""
    fingerprint: str = ""
    reachability: Reachability = Reachability.REACHABLE


class Triage(DataModel):
    version: Literal[1]
    accepted: tuple[Decision, ...] = ()
    false_positives: tuple[Decision, ...] = ()
    """Of the domains that keep no ledger."""


@dataclass(frozen=True, slots=True)
class LedgerFile:
    """A domain's own TOML file, in which triage keeps the domain's `[[false_positives]]`."""

    path: Path
    false_positives: Sequence[Decision]
    policy: object = None
    """What else in it bears on a verdict, so that a change to that is noticed."""


def load_triage(root: Path) -> Triage:
    return load_toml(root / TRIAGE, Triage) if has_own_file(root, root / TRIAGE) else Triage(version=1)
