"""Keep the advisories that dependencies are checked against."""

import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from contract.arguments import Listing
from contract.console import emit, explaining_failures, new_command, to_json
from contract.dates import today
from contract.errors import ConfigurationError
from contract.reports.formats import ListingFormat
from contract.reports.progress import show_progress
from contract.scan.context import prepare
from contract.scan.options import Options
from contract.selection.scope import find_scope
from contract.target import no_progress
from domains.security.detectors.deps.advisories import update as updating
from domains.security.detectors.deps.advisories.database import Database, NoDataError, stored_folder
from domains.security.detectors.deps.advisories.freshness import describe
from domains.security.detectors.deps.ecosystems import Ecosystem
from domains.security.detectors.deps.lockfiles.formats import needed_ecosystems

SECONDS_UNTIL_DUE = 24 * 3600

app = new_command()


@app.callback()
def _group() -> None:
    """Keep the advisories that dependencies are checked against."""


@app.command()
def update(
    path: Annotated[
        Path,
        Argument(metavar="PATH", help="The project whose lockfiles tell what to fetch.", show_default=False),
    ] = Path(),
    sources: Annotated[
        list[str] | None,
        Option("--from", metavar="DIR|ZIP|URL", help="Take OSV records from here instead of from osv.dev."),
    ] = None,
    ecosystems: Annotated[
        list[Ecosystem] | None,
        Option("--ecosystem", case_sensitive=False, help="Update this one, whatever the project needs."),
    ] = None,
    if_needed: Annotated[
        bool, Option("--if-needed", help="Fetch only what the project needs and has not had for a day.")
    ] = False,
    form: Listing = ListingFormat.TERMINAL,
) -> None:
    """Fetch or import advisories.

    Whole ecosystems are fetched, so no package's name leaves this machine. If anything fails, the stored
    advisories stay as they were.
    """
    sources = sources or [updating.OSV_ADDRESS]
    with explaining_failures():
        if if_needed:
            ecosystems = [each for each in ecosystems or _needed(path) if _is_due(each)]
        elif not ecosystems and any(map(updating.is_mirror, sources)):
            ecosystems = _to_fetch(path)
        with show_progress() as progress:
            is_idle = if_needed and not ecosystems
            databases = [] if is_idle else updating.update(sources, ecosystems or (), progress)
        editions = {database.ecosystem: database.edition() for database in databases}
        if form == ListingFormat.JSON:
            rows = [
                {"ecosystem": ecosystem, "advisories": edition.advisories, "newest": str(edition.newest)}
                for ecosystem, edition in editions.items()
            ]
            emit(to_json(rows))
        else:
            emit("".join(f"{describe(*item, today())}\n" for item in editions.items()))


def _needed(path: Path) -> list[Ecosystem]:
    return needed_ecosystems(prepare(find_scope([path]), Options(), no_progress).target)


def _is_due(ecosystem: Ecosystem) -> bool:
    database = Database(stored_folder(), ecosystem)
    try:
        database.edition()
    except NoDataError:
        return True
    return time.time() - database.path.stat().st_mtime > SECONDS_UNTIL_DUE


def _to_fetch(path: Path) -> list[Ecosystem]:
    """What the project needs or, where there are no lockfiles, what is stored already."""
    stored = [ecosystem for ecosystem in Ecosystem if Database(stored_folder(), ecosystem).path.exists()]
    if ecosystems := _needed(path) or stored:
        return ecosystems
    raise ConfigurationError(f"{path}: no lockfile tells what to fetch; name a project, or pass --ecosystem")
