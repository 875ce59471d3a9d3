"""Time the gate beside the other scanners that are installed."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from contract.arguments import Listing
from contract.bench.commands import show
from contract.console import explaining_failures, new_command
from contract.reports.formats import ListingFormat
from domains.security.benchers.speed.race import run_race
from domains.security.benchers.speed.results import write_race

app = new_command()


@app.command()
def speed(
    project: Annotated[Path, Argument(metavar="PROJECT", help="It is copied, and never changed.")],
    semgrep_rules: Annotated[
        Path | None, Option(metavar="DIR", help="A clone of semgrep-rules, which Semgrep needs.")
    ] = None,
    edits: Annotated[int, Option(min=0, metavar="N", help="Also time the answers to this many edits.")] = 0,
    skip: Annotated[list[str] | None, Option(metavar="DETECTOR", help="Go without this detector.")] = None,
    form: Listing = ListingFormat.TERMINAL,
) -> None:
    with explaining_failures(), TemporaryDirectory(prefix="audit-speed-") as scratch:
        show([run_race(project, Path(scratch).resolve(), semgrep_rules, skip or (), edits)], form, write_race)
