"""Check what a user says of a finding, and make a decision of it."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from contract.dates import today
from contract.errors import ConfigurationError
from contract.finding import Finding
from contract.scan.run import ScanResult
from contract.suppressions.comments import Comments
from contract.suppressions.decisions import Decision
from contract.suppressions.guards import Guard, stands


@dataclass(frozen=True)
class Ruling:
    """What the user says of a finding."""

    accept: bool = False
    false: bool = False
    reopen: bool = False
    reason: str = ""
    expires: str = ""
    guard: str = ""
    guard_in: str = ""


def last_day(text: str) -> date:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise ConfigurationError(f'"{text}" is not a date; write it as YYYY-MM-DD') from None
    if day < today():
        raise ConfigurationError(f"{day} is past; give the last day on which the decision holds")
    return day


def make_decision(result: ScanResult, finding: Finding, ruling: Ruling) -> Decision:
    guard = Guard(ruling.guard, Path(ruling.guard_in).as_posix() if ruling.guard_in else "")
    if guard.code and not stands(guard, finding, result.scan.target.shared(Comments).layout):
        where = guard.path or f"the functions that lead to {finding.id}"
        raise ConfigurationError(
            f'--guard: "{guard.code}" is not in {where}; quote it as the code has it, '
            "and if it stands elsewhere, give --guard-in its path from the project's root"
        )
    return Decision(
        finding=finding.id,
        reason=result.source.hide(ruling.reason),
        expires=last_day(ruling.expires) if ruling.expires else None,
        guard=guard.code,
        guard_in=guard.path,
        rule=finding.rule,
        path=finding.place.path,
        symbol=finding.symbol,
        fingerprint=finding.fingerprint,
        reachability=finding.reachability,
    )
