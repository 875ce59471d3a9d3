"""List the routes, the guards that protect them and the operations that they reach."""

import sys
from pathlib import Path
from typing import Annotated, cast

from typer import Argument, Exit, Option

from contract.console import emit, explaining_failures, new_command, to_json
from contract.errors import ExitCode
from contract.reports.formats import ListingFormat
from contract.reports.page import Page
from contract.reports.progress import show_progress
from contract.scan.context import prepare
from contract.scan.options import Options
from contract.selection.scope import find_scope
from domains.security.settings import SecuritySettings
from domains.security.surface.listing import describe, write_listing
from domains.security.surface.survey import surface_of

app = new_command()


@app.command()
def surface(
    paths: Annotated[
        list[Path] | None, Argument(metavar="PATH", help="List only the routes whose handlers are here.")
    ] = None,
    form: Annotated[
        ListingFormat, Option("--format", help="How to print the result.")
    ] = ListingFormat.TERMINAL,
) -> None:
    """List the routes, the guards that protect them and the operations that they reach.

    Exits with 3 if a source file could not be examined.
    """
    with explaining_failures():
        scope = find_scope(paths or [Path()])
        with show_progress() as progress:
            scan = prepare(scope, Options(use_cache=True), progress)
            settings = cast(SecuritySettings, scan.project.configuration.of("security"))
            listing = describe(surface_of(scan.target, settings), scope)
        if form == ListingFormat.JSON:
            emit(to_json(listing.model_dump(mode="json")))
        else:
            emit(str(write_listing(Page.for_stream(sys.stdout), listing)))
    raise Exit(ExitCode.INCOMPLETE if listing.not_examined else 0)
