"""What failed admission, and why."""

from contract.bench.conformance import ADMISSION, Conformance
from contract.reports.layout import write_heading, write_rows, write_verdict
from contract.reports.page import Page, Style
from contract.wording import count


def write_conformance(page: Page, result: Conformance) -> None:
    write_heading(page, result.domain, count(result.cells, "cell"))
    for failure in result.failures:
        page.line((failure.subject, Style.PLACE), (f" [{failure.case}]: ", Style.FAINT), failure.problem)
        for found in failure.found:
            page.line(("    found ", Style.FAINT), found)
    page.gap()
    excused = {
        "marked as a known miss": result.known_misses,
        "marked as a known false alarm": result.known_false_alarms,
        "for a band that did not run": result.other_band,
    }
    write_rows(page, "Excused", (f"{count(n, 'cell')} {reason}" for reason, n in excused.items() if n))
    if result.not_renamed:
        write_rows(
            page, "Not renamed", [f"{count(result.not_renamed, 'cell')} in which no name could be changed"]
        )
    write_rows(page, "Mended", (f"{mark} can go" for mark in result.outdated_marks))
    summary = f"{result.conforming} of {count(result.cells, 'cell')} conform"
    if others := sum(failure.case == ADMISSION for failure in result.failures):
        summary += f"; {count(others, 'other failure')}"
    write_verdict(page, "failed" if result.failures else "passed", [summary])
