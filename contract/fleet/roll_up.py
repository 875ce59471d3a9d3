"""One result for each repository, and the verdict on them all."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from contract.datafiles import DataModel
from contract.errors import ExitCode
from contract.reports.layout import write_rows, write_table, write_verdict
from contract.reports.page import Page, Style
from contract.scan.run import Report
from contract.scan.verdict import Verdict
from contract.wording import count

MOST_RULES_SHOWN = 5

Status = Literal["passed", "blocked", "incomplete", "misconfigured"]
_STYLES = {"passed": Style.GOOD, "blocked": Style.BAD}


class Standing(DataModel):
    repository: str = Field(description="As the list names it.")
    status: Status
    exit_code: ExitCode = Field(description="What a scan of it alone would end with.")
    summary: str
    blocking: int = 0
    findings: dict[str, int] = Field(default={}, description="How many, by rule.")
    scores: dict[str, float] = Field(default={}, description="By domain.")
    artifacts: str | None = Field(default=None, description="Its folder under --artifacts.")

    @classmethod
    def of(cls, repository: str, report: Report, artifacts: str | None) -> Self:
        return cls(
            repository=repository,
            **dict(report.verdict),
            blocking=sum(finding.blocking for finding in report.findings),
            findings=Counter(finding.rule for finding in report.findings),
            scores={domain: score.value for domain, score in report.manifest.scores.items()},
            artifacts=artifacts,
        )

    @classmethod
    def failed(cls, repository: str, exit_code: ExitCode, reason: str) -> Self:
        status: Status = "misconfigured" if exit_code == ExitCode.MISCONFIGURED else "incomplete"
        return cls(repository=repository, status=status, exit_code=exit_code, summary=reason)


class RollUp(DataModel):
    """The result of `scan --repos`, in the order of the list."""

    version: Literal[1] = 1
    verdict: Verdict
    repositories: tuple[Standing, ...]

    @classmethod
    def of(cls, standings: Sequence[Standing]) -> Self:
        statuses = Counter(standing.status for standing in standings)
        summary = ", ".join(f"{number:,} {status}" for status, number in sorted(statuses.items()))
        if statuses["blocked"]:
            verdict = Verdict(status="blocked", exit_code=ExitCode.BLOCKED, summary=summary)
        elif statuses["passed"] < len(standings):
            verdict = Verdict(status="incomplete", exit_code=ExitCode.INCOMPLETE, summary=summary)
        else:
            verdict = Verdict(status="passed", exit_code=ExitCode.PASSED, summary=summary)
        return cls(verdict=verdict, repositories=tuple(standings))


def write_roll_up(page: Page, roll_up: RollUp) -> Page:
    standings = roll_up.repositories
    rows = (
        (
            one.repository,
            (one.status, _STYLES.get(one.status, Style.WARNING)),
            f"{one.exit_code:d}",
            one.summary,
        )
        for one in standings
    )
    write_table(page, ("repository", "result", "exit", ""), rows)
    spread = Counter(rule for one in standings for rule in one.findings)
    widest = (
        f"{rule}: {count(sum(one.findings.get(rule, 0) for one in standings), 'finding')},"
        f" in {number:,} of {len(standings):,}"
        for rule, number in spread.most_common(MOST_RULES_SHOWN)
    )
    write_rows(page, "Most common", widest)
    write_verdict(page, roll_up.verdict.status, [roll_up.verdict.summary])
    return page
