"""The ledger: what a team has learnt about the rules, laid over them as they load."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from contract.configuration import has_own_file
from contract.datafiles import DataModel, load_toml
from contract.finding import Reachability
from contract.suppressions.decisions import Decision
from domains.security.settings import ScoreConstants, Share, Tuning

DEFAULT_LEDGER = Path(".audit/ledger.toml")


class RuleEntry(Tuning):
    precision: Share | None = None
    """As measured; the evidence for the other keys, with no effect of its own."""


class PolicyEntry(DataModel):
    """What the ledger may say of the policy. Severity is not among it."""

    evidence_floor: Reachability = Reachability.UNKNOWN
    scope: dict[Annotated[str, Field(pattern=r"^CWE-\d+$")], Literal["static", "dynamic"]] = Field(
        default_factory=dict
    )
    score: ScoreConstants = Field(default_factory=ScoreConstants)


class Ledger(DataModel):
    version: Literal[1]
    rules: dict[str, RuleEntry] = Field(default_factory=dict)
    """An entry may outlive its rule, so that a ledger still opens after an upgrade."""
    policy: PolicyEntry = Field(default_factory=PolicyEntry)
    false_positives: tuple[Decision, ...] = ()


def load_ledger(root: Path, path: Path) -> Ledger:
    return load_toml(path, Ledger) if has_own_file(root, path) else Ledger(version=1)
