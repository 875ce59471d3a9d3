"""Make a detector's outcome of a tour, and account for each page that it could not examine."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from contract.errors import installing_extra
from contract.outcome import Outcome, Skip, SkipKind
from contract.target import Target
from domains.ui.failures import CannotLookError
from domains.ui.faults import Inspection, matches_of
from domains.ui.pages import find_pages
from domains.ui.settings import UiSettings

if TYPE_CHECKING:
    from domains.ui.tour import Inspect

PAGES_PER_WINDOW = 8

_NO_SANDBOX = "The browser's sandbox cannot start here, so the pages' scripts ran without it."


def audit_pages(target: Target, settings: UiSettings, prepare: Callable[[], "Inspect"]) -> Outcome:
    """`prepare` is called only once Playwright is known to be installed."""
    pages, passed_over = target.shared(find_pages)
    results: Sequence[Inspection | CannotLookError]
    notes = []
    try:
        if not find_spec("playwright"):
            raise CannotLookError("Playwright is not installed", f"It is an extra; {installing_extra('ui')}")
        from domains.ui.browser import chromium
        from domains.ui.tour import tour

        tabs = min(target.workers.jobs, 1 + len(pages) // PAGES_PER_WINDOW)
        results = chromium().run(tour(pages, prepare(), settings.load_seconds, tabs, target.progress))
        notes += [] if chromium().is_sandboxed else [_NO_SANDBOX]
    except CannotLookError as error:
        results = [error] * len(pages)
    skips = list(passed_over)
    for page, result in zip(pages, results, strict=True):
        if isinstance(result, CannotLookError):
            skips.append(Skip(page.name, SkipKind.UNREADABLE, str(result), result.remedy))
        else:
            skips += (Skip(page.name, SkipKind.NOT_CHECKED, reason) for reason in result.unchecked)
    inspections = [result for result in results if isinstance(result, Inspection)]
    return Outcome(list(matches_of(inspections)), [each.page for each in inspections], skips, notes)
