"""`audit-bench`: the commands and their arguments."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from contract.bench import arguments as shared
from contract.bench import commands, scaffolding
from contract.bench.commands import CritiqueFormat, MeterFormat
from contract.bench.suite import DEFAULT_TOLERANCE, Filters, Request
from contract.console import explaining_failures, new_app, new_command
from contract.ladder.arguments import Budget, ModelName, UsesLlm
from contract.ladder.settings import MIN_ROLLS
from contract.reports.formats import ListingFormat
from contract.subcommands import WithBenchers

app = new_app("audit-bench", "Measure what the gate catches.", WithBenchers)
new = new_command()
app.add_typer(new, name="new", help="Start a domain, a detector or a cell.")

DomainOrFolder = Annotated[str, Argument(metavar="DOMAIN", help="A domain's name, or its folder.")]
Suffix = Annotated[str, Option(metavar="EXT", help="Of the twins' files, which tells their language.")]


@app.command()
def conform(
    domains: shared.Domains = None,
    detectors: shared.Detectors = None,
    classes: shared.Classes = None,
    languages: shared.Languages = None,
    cells: shared.Cells = None,
    part: shared.OnePart = None,
    corpus: shared.Corpus = None,
    project: shared.Project = None,
    llm: UsesLlm = False,
    model: ModelName = None,
    budget: Budget = None,
    rolls: shared.Rolls = MIN_ROLLS,
    form: shared.Listing = ListingFormat.TERMINAL,
    jobs: shared.Jobs = None,
    own_domains: shared.OwnDomains = None,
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
        model=model,
        budget=budget,
        rolls=rolls,
        jobs=jobs,
    )
    with explaining_failures():
        exit_code = commands.conform(request, form)
    raise Exit(exit_code)


@app.command()
def run(
    domains: shared.Domains = None,
    detectors: shared.Detectors = None,
    classes: shared.Classes = None,
    languages: shared.Languages = None,
    cells: shared.Cells = None,
    part: shared.OnePart = None,
    corpus: shared.Corpus = None,
    project: shared.Project = None,
    llm: UsesLlm = False,
    model: ModelName = None,
    budget: Budget = None,
    rolls: shared.Rolls = MIN_ROLLS,
    tolerance: Annotated[
        float, Option(min=0, max=1, metavar="SHARE", help="For --llm: how much worse than band 3 it may do.")
    ] = DEFAULT_TOLERANCE,
    update: Annotated[bool, Option("--update", help="Rewrite the baseline and the shipped meter.")] = False,
    check: Annotated[bool, Option("--check", help="Also fail if either is out of date.")] = False,
    artifacts: Annotated[
        Path | None, Option(metavar="DIR", help="Write the figures and recommendations here.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="Show every rule and every known miss.")] = False,
    form: shared.Listing = ListingFormat.TERMINAL,
    jobs: shared.Jobs = None,
    own_domains: shared.OwnDomains = None,
) -> None:
    """Measure recall and precision over the corpus.

    Exits with 1 if recall is under 90%, if 10% of the safe twins are flagged, or if a cell is lost against
    the baseline; and with 3 if a twin could not be examined.
    """
    request = Request(
        domains=domains or (),
        detectors=detectors or (),
        filters=Filters(classes=classes or (), languages=languages or (), cells=cells or (), part=part),
        corpus=corpus,
        project=project,
        own_domains=own_domains or (),
        llm=llm,
        model=model,
        budget=budget,
        rolls=rolls,
        tolerance=tolerance,
        jobs=jobs,
    )
    with explaining_failures():
        exit_code = commands.run(
            request, form, update=update, check=check, artifacts=artifacts, everything=everything
        )
    raise Exit(exit_code)


@app.command()
def coverage(
    domains: shared.Domains = None,
    corpus: shared.Corpus = None,
    project: shared.Project = None,
    llm: UsesLlm = False,
    model: ModelName = None,
    budget: Budget = None,
    rolls: shared.Rolls = MIN_ROLLS,
    jobs: shared.Jobs = None,
    own_domains: shared.OwnDomains = None,
    form: Annotated[
        MeterFormat | None, Option("--format", help="Default: by the suffix of --output.")
    ] = None,
    output: shared.Output = None,
) -> None:
    """Show which classes are measured in which languages."""
    request = Request(
        domains=domains or (),
        corpus=corpus,
        project=project,
        own_domains=own_domains or (),
        llm=llm,
        model=model,
        budget=budget,
        rolls=rolls,
        jobs=jobs,
    )
    with explaining_failures():
        commands.coverage(request, form, output)


@app.command()
def critic(
    domains: shared.Domains = None,
    corpus: shared.Corpus = None,
    project: shared.Project = None,
    llm: UsesLlm = False,
    model: ModelName = None,
    budget: Budget = None,
    rolls: shared.Rolls = MIN_ROLLS,
    jobs: shared.Jobs = None,
    own_domains: shared.OwnDomains = None,
    scan: Annotated[
        Path | None, Option(metavar="FILE", help="Rank for the repository in this JSON report.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="List every gap.")] = False,
    form: Annotated[
        CritiqueFormat | None, Option("--format", help="Default: by the suffix of --output.")
    ] = None,
    output: shared.Output = None,
) -> None:
    """Rank the next work, and route each gap to a band."""
    request = Request(
        domains=domains or (),
        corpus=corpus,
        project=project,
        own_domains=own_domains or (),
        llm=llm,
        model=model,
        budget=budget,
        rolls=rolls,
        jobs=jobs,
    )
    with explaining_failures():
        commands.critic(request, scan, form, output, everything=everything)


@app.command()
def schema(name: Annotated[str, Argument(help=f"One of: {', '.join(commands.SCHEMAS)}.")]) -> None:
    """Print the JSON Schema of a cell's label, or of a result."""
    with explaining_failures():
        commands.show_schema(name)


@new.command()
def domain(folder: Annotated[Path, Argument(metavar="DIR", help="Its name is the domain's.")]) -> None:
    """Start a domain in a new folder."""
    with explaining_failures():
        commands.create(scaffolding.new_domain(folder))


@new.command()
def detector(
    where: DomainOrFolder,
    name: Annotated[str, Argument(metavar="NAME")],
    class_: Annotated[str, Option("--class", metavar="ID", help="What its first rule reports.")],
    suffix: Suffix = "py",
    own_keys: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="A key that the domain asks of a rule.")
    ] = None,
) -> None:
    """Start a detector, with one rule and one failing cell."""
    with explaining_failures():
        commands.create(scaffolding.new_detector(where, name, class_, suffix.lstrip("."), own_keys or ()))


@new.command()
def cell(
    where: DomainOrFolder,
    name: Annotated[str, Argument(metavar="CLASS/ID")],
    rule: Annotated[str | None, Option(metavar="ID", help="The rule that should catch it.")] = None,
    suffix: Suffix = "py",
    guarded: Annotated[bool, Option("--guarded", help="The fix is a guard: add its two mutants.")] = False,
    corpus: shared.Corpus = None,
) -> None:
    """Start a failing cell."""
    with explaining_failures():
        commands.create(
            scaffolding.new_cell(
                where, name, rule=rule, suffix=suffix.lstrip("."), guarded=guarded, corpus=corpus
            )
        )
