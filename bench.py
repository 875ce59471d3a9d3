"""`audit-bench`: the commands and their arguments. Each imports its work only when it is called."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from contract.arguments import Listing, Output
from contract.bench.arguments import Corpus, JudgedCells, SomeCells, WholeCorpus
from contract.commanding import command
from contract.console import new_app, new_command
from contract.reports.formats import CritiqueFormat, ListingFormat, MeterFormat
from contract.subcommands import WithBenchers

app = new_app("audit-bench", "Measure what the gate catches.", WithBenchers)
new = new_command()
app.add_typer(new, name="new", help="Start a domain, a detector or a cell.")

DomainOrFolder = Annotated[str, Argument(metavar="DOMAIN", help="A domain's name, or its folder.")]
Suffix = Annotated[str, Option(metavar="EXT", help="Of the twins' files, which tells their language.")]


@command(app)
def conform(request: SomeCells, form: Listing = ListingFormat.TERMINAL) -> int:
    """Check that each flaw is caught and no fix is flagged.

    Each twin is also tried restyled and renamed. Exits with 1 if a cell fails, or if a detector or an
    enabled rule has no cell.
    """
    from contract.bench.commands import conform

    return conform(request, form)


@command(app)
def run(
    request: JudgedCells,
    update: Annotated[bool, Option("--update", help="Rewrite the baseline and the shipped meter.")] = False,
    check: Annotated[bool, Option("--check", help="Also fail if either is out of date.")] = False,
    artifacts: Annotated[
        Path | None, Option(metavar="DIR", help="Write the figures and recommendations here.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="Show every rule and every known miss.")] = False,
    form: Listing = ListingFormat.TERMINAL,
) -> int:
    """Measure recall and precision over the corpus.

    Exits with 1 if recall is under 90%, if 10% of the safe twins are flagged, or if a cell is lost against
    the baseline; and with 3 if a twin could not be examined.
    """
    from contract.bench.commands import run

    return run(request, form, update=update, check=check, artifacts=artifacts, everything=everything)


@command(app)
def coverage(
    request: WholeCorpus,
    form: Annotated[
        MeterFormat | None, Option("--format", help="Default: by the suffix of --output.")
    ] = None,
    output: Output = None,
) -> None:
    """Show which classes are measured in which languages."""
    from contract.bench.commands import coverage

    coverage(request, form, output)


@command(app)
def critic(
    request: WholeCorpus,
    scan: Annotated[
        Path | None, Option(metavar="FILE", help="Rank for the repository in this JSON report.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="List every gap.")] = False,
    form: Annotated[
        CritiqueFormat | None, Option("--format", help="Default: by the suffix of --output.")
    ] = None,
    output: Output = None,
) -> None:
    """Rank the next work, and route each gap to a band."""
    from contract.bench.commands import critic

    critic(request, scan, form, output, everything=everything)


@command(app)
def schema(
    name: Annotated[
        str, Argument(help="cell, conformance, scorecard, recommendations, baseline, coverage or critique.")
    ],
) -> None:
    """Print the JSON Schema of a cell's label, or of a result."""
    from contract.bench.commands import show_schema

    show_schema(name)


@command(new)
def domain(folder: Annotated[Path, Argument(metavar="DIR", help="Its name is the domain's.")]) -> None:
    """Start a domain in a new folder."""
    from contract.bench import commands, scaffolding

    commands.create(scaffolding.new_domain(folder))


@command(new)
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
    from contract.bench import commands, scaffolding

    commands.create(scaffolding.new_detector(where, name, class_, suffix.lstrip("."), own_keys or ()))


@command(new)
def cell(
    where: DomainOrFolder,
    name: Annotated[str, Argument(metavar="CLASS/ID")],
    rule: Annotated[str | None, Option(metavar="ID", help="The rule that should catch it.")] = None,
    suffix: Suffix = "py",
    guarded: Annotated[bool, Option("--guarded", help="The fix is a guard: add its two mutants.")] = False,
    corpus: Corpus = None,
) -> None:
    """Start a failing cell."""
    from contract.bench import commands, scaffolding

    commands.create(
        scaffolding.new_cell(
            where, name, rule=rule, suffix=suffix.lstrip("."), guarded=guarded, corpus=corpus
        )
    )
