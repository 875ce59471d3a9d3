"""`audit-bench`: the commands and their arguments."""

from typer import Exit

from contract.bench import commands
from contract.bench.arguments import (
    Cells,
    Classes,
    Corpus,
    Detectors,
    Domains,
    Jobs,
    Languages,
    Listing,
    Llm,
    OnePart,
    OwnDomains,
    Project,
    Rolls,
)
from contract.bench.suite import MIN_ROLLS, Filters, Request
from contract.console import explaining_failures, new_app
from contract.reports.formats import ListingFormat

app = new_app("audit-bench", "Measure what the gate catches.")


@app.command()
def conform(
    domains: Domains = None,
    detectors: Detectors = None,
    classes: Classes = None,
    languages: Languages = None,
    cells: Cells = None,
    part: OnePart = None,
    corpus: Corpus = None,
    project: Project = None,
    llm: Llm = False,
    rolls: Rolls = MIN_ROLLS,
    form: Listing = ListingFormat.TERMINAL,
    jobs: Jobs = None,
    own_domains: OwnDomains = None,
) -> None:
    """Check that each flaw is caught and no fix is flagged.

    Each twin is also tried restyled and renamed. Exits with 1 if a cell fails, or if a detector or an
    enabled rule has no cell.
    """
    request = Request(
        domains=domains or (),
        detectors=detectors or (),
        filters=Filters(classes=classes or (), languages=languages or (), cells=cells or (), part=part),
        corpus=corpus,
        project=project,
        own_domains=own_domains or (),
        llm=llm,
        rolls=rolls,
        jobs=jobs,
    )
    with explaining_failures():
        exit_code = commands.conform(request, form)
    raise Exit(exit_code)
