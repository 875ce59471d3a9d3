"""Show a benchmark's catalog, manifest and results in a terminal."""

from collections.abc import Iterable

from contract.reports.layout import write_heading, write_rows, write_table, write_verdict
from contract.reports.page import Page
from contract.wording import count
from domains.security.benchers.valid.catalog import Catalog, Dropped
from domains.security.benchers.valid.manifest import Manifest
from domains.security.benchers.valid.metrics import Figures, Results, per_hundred


def write_catalog(page: Page, catalog: Catalog) -> None:
    write_heading(page, "catalog", count(len(catalog.cases), "candidate"))
    write_table(
        page,
        ("Case", "Language", "CWE", "Sites", "Advisory"),
        (
            (case.id, case.language, str(case.cwe or "none"), str(len(case.sites)), case.advisory)
            for case in catalog.cases
        ),
    )
    _write_dropped(page, "Passed over", catalog.passed_over)
    if catalog.not_cloned:
        write_rows(page, "No clone", [f"{catalog.not_cloned:,} of the repositories that are named"])


def write_manifest(page: Page, manifest: Manifest) -> None:
    write_heading(page, "manifest", manifest.digest)
    write_rows(page, "Positives", [f"{len(manifest.positives)}, of which {manifest.provisional} provisional"])
    write_rows(page, "Negatives", [f"{sum(map(len, manifest.negatives.values())):,}"])
    _write_dropped(page, "Dropped", manifest.dropped)


def write_results(page: Page, results: Results) -> None:
    mark = ", provisional" if results.provisional_cases else ""
    _write_figures(page, "(a) the push hook", results.hook, mark)
    needed = results.needed
    sizes = f"{count(needed.positives, 'positive')} and {count(needed.negatives, 'negative')}"
    write_rows(page, "Needed", [f"{sizes}, for ±{needed.margin * 100:g} points at these rates{mark}"])
    if results.with_hunter and results.difference:
        _write_figures(page, "(a)+(b) with the hunter", results.with_hunter, mark)
        write_rows(page, "Hunter", [f"answered {results.hunter_answers} of {results.hook.covered.total}"])
        gains = [
            f"{name.replace('_', ' ')} {gain * 100:+.1f} points{mark}"
            for name, gain in results.difference
            if gain is not None
        ]
        write_rows(page, "Difference", gains)
    if results.provisional_cases:
        lack = "without both a model's check and a person's spot-check"
        write_verdict(page, "provisional", [f"{count(results.provisional_cases, 'case')} {lack}"])
    if results.not_replayed:
        write_verdict(page, "incomplete", [f"{count(results.not_replayed, 'change')} still to replay"])
    page.gap()
    page.line((results.with_hunter or results.hook).headline)


def _write_figures(page: Page, title: str, figures: Figures, mark: str) -> None:
    write_heading(page, title)
    rows: dict[str, list[object]] = {
        "Recall": [figures.recall],
        "Precision": [figures.precision],
        "False alarms": [f"{per_hundred(figures.false_alarms)} per 100 pushes"],
        "Exploited": [figures.exploit_verified or "not yet proved"],
        "Blocked": [f"{figures.positives_blocked} of positives", f"{figures.negatives_blocked} of negatives"],
        "Covered": [figures.covered],
    }
    for label, values in rows.items():
        write_rows(page, label, [f"{value}{mark}" for value in values])


def _write_dropped(page: Page, label: str, dropped: Iterable[Dropped]) -> None:
    write_rows(page, label, [f"{one.id}: {one.reason}" for one in dropped])
