"""Show a reviewer each case's diff, and record the ruling."""

import sys
from collections.abc import Sequence
from typing import Literal

import typer

from contract.console import emit
from contract.dates import today
from contract.errors import ConfigurationError
from contract.reports.page import Page, Style
from domains.security.benchers.valid.catalog import Case
from domains.security.benchers.valid.clones import Clones
from domains.security.benchers.valid.evidence import Evidence
from domains.security.benchers.valid.folder import Folder
from domains.security.benchers.valid.verification import SpotCheck

_DIFF_STYLES = {"+": Style.GOOD, "-": Style.BAD, "@": Style.PLACE}


def spot_check(
    folder: Folder,
    names: Sequence[str],
    clones: Clones,
    *,
    reviewer: str,
    reviewer_is: Literal["person", "model"],
    accepted: bool | None,
    note: str,
) -> None:
    """The cases that are named, or else those that no person has checked. Without a ruling, it asks."""
    catalog, verification = folder.catalog(), folder.verification()
    if not reviewer.strip():
        raise ConfigurationError("--reviewer is empty; say who checks")
    if accepted is not None and not names:
        raise ConfigurationError("--accept and --reject are for a case that you have read; name it")
    unchecked = [
        case
        for case in catalog.cases
        if not (earlier := verification.of(case).spot_check) or earlier.reviewer_is != "person"
    ]
    for case in catalog.cases_named(names) or unchecked:
        emit(_show(case, catalog.summaries.get(case.id, ""), clones))
        ruling = accepted if accepted is not None else _ask_reviewer()
        if ruling is not None:
            check = SpotCheck(
                reviewer=reviewer.strip(), reviewer_is=reviewer_is, date=today(), accepted=ruling, note=note
            )
            folder.record(case, check)
            emit(f"{case.id}: {folder.verification().of(case).standing}\n\n")


def _show(case: Case, summary: str, clones: Clones) -> str:
    page = Page.for_stream(sys.stdout)
    weakness = f"CWE-{case.cwe}" if case.cwe else "no CWE"
    page.line((case.id, Style.STRONG), f"  {case.advisory}  {weakness}")
    page.paragraph("", summary)
    page.gap()
    for line in Evidence(case, clones.need(case.repository)).diff():
        page.line((line.expandtabs(4), _DIFF_STYLES.get(line[:1], Style.PLAIN)))
    return str(page)


def _ask_reviewer() -> bool | None:
    rulings = {"a": True, "r": False, "s": None}
    while True:
        try:
            answer = typer.prompt("A reachable flaw, and its fix? [a]ccept, [r]eject or [s]kip", default="s")
        except typer.Abort:
            raise ConfigurationError("stopped; the rulings so far are recorded") from None
        if (key := answer.strip().lower()[:1]) in rulings:
            return rulings[key]
