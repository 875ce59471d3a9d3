"""Show how well the security score tells flaws from their fixes."""

from contract.arguments import Jobs, Listing
from contract.bench.arguments import Corpus, Project
from contract.bench.commands import show
from contract.bench.request import Request
from contract.bench.suite import open_suite
from contract.bench.sweep import sweep_in_full
from contract.console import explaining_failures, new_command
from contract.errors import ConfigurationError
from contract.finding import SEVERITY_NAMES
from contract.reports.formats import ListingFormat
from contract.reports.layout import write_heading, write_rows, write_table
from contract.reports.page import Page
from contract.wording import count
from domains.security.benchers.score.separation import Cut, Separation, measure_separation

app = new_command()


@app.command()
def score(
    corpus: Corpus = None, project: Project = None, form: Listing = ListingFormat.TERMINAL, jobs: Jobs = None
) -> None:
    with explaining_failures():
        suite = open_suite(Request(corpus=corpus, project=project, jobs=jobs), "security")
        results = [result for result in sweep_in_full(suite) if result.in_play]
        if not results:
            raise ConfigurationError(f"{suite.corpus}: no cell to score; add one: audit-bench new cell")
        show([measure_separation(suite, results)], form, _write)


def _write(page: Page, separation: Separation) -> None:
    write_heading(page, "security score", f"{count(separation.ordered.total, 'pair')}, with known misses")
    minimum = separation.configured.minimum
    write_table(
        page,
        ("Worst finding", "Vulnerable twins", "Median score", f"Under {minimum:g}"),
        (
            (
                "none" if level.severity is None else f"{level.severity} {SEVERITY_NAMES[level.severity]}",
                str(level.pairs),
                f"{level.median_score:g}",
                str(level.under_minimum),
            )
            for level in separation.levels
        ),
    )
    write_rows(page, "Ordered", [f"{separation.ordered} score lower than their own fix"])
    write_rows(page, "AUC", [f"{separation.auc:.3f}, where 0.5 is chance and 1 is no overlap"])
    write_rows(page, "As configured", _describe(separation.configured, ""))
    if best := separation.best_on_held_out:
        write_rows(
            page, "Best minimum", _describe(best, ", chosen on the tuning part and tried on the held-out,")
        )


def _describe(cut: Cut, origin: str) -> list[str]:
    return [
        f"a minimum of {cut.minimum:g}{origin} stops",
        f"{cut.vulnerable_under} of the vulnerable twins",
        f"{cut.fixed_under} of the fixed ones",
    ]
