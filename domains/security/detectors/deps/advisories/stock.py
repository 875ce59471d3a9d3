"""The advisory data that a scan goes by: the user's, or what a corpus cell brings along."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from contract.dates import today
from contract.scan.cache import content_digest
from contract.target import Target, no_progress
from domains.security.detectors.deps.advisories.database import Database, NoDataError, stored_folder
from domains.security.detectors.deps.ecosystems import Ecosystem
from domains.security.detectors.deps.lockfiles.formats import needed_ecosystems


@contextmanager
def open_stock(target: Target) -> Iterator[Path]:
    """The folder of the databases."""
    if target.data is None:
        yield stored_folder()
        return
    from tempfile import TemporaryDirectory

    from domains.security.detectors.deps.advisories.importing import build_databases
    from domains.security.detectors.deps.advisories.records import read_records

    with TemporaryDirectory(prefix="audit-advisories-") as scratch:
        build_databases(read_records(target.data, no_progress), Path(scratch), list(Ecosystem))
        yield Path(scratch)


def identify_stock(target: Target) -> list[str]:
    """Changes with the data, and with the day, since data goes stale and exceptions expire."""
    identities = [str(today())]
    if target.data:
        files = sorted(path for path in target.data.rglob("*") if path.is_file())
        return identities + [content_digest(path.read_bytes()) for path in files]
    for ecosystem in needed_ecosystems(target):
        with suppress(NoDataError):
            identities.append(Database(stored_folder(), ecosystem).edition().identity)
    return identities
