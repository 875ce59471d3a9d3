"""Fetch or import advisories, and replace the stored ones only once all has gone well."""

import http.client
import shutil
import time
import urllib.error
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from contract.errors import ConfigurationError
from contract.scan.cache import create_cache_folder
from contract.target import Progress
from domains.security.detectors.deps.advisories.database import Database, stored_folder
from domains.security.detectors.deps.advisories.importing import build_databases, install
from domains.security.detectors.deps.advisories.osv import Record
from domains.security.detectors.deps.advisories.records import read_records
from domains.security.detectors.deps.ecosystems import Ecosystem

OSV_ADDRESS = "https://osv-vulnerabilities.storage.googleapis.com"
SECONDS_OF_SILENCE = 60
SECONDS_UNTIL_ABANDONED = 24 * 3600
CHUNK_BYTES = 1 << 20
SCRATCH_PREFIX = "update-"


class DownloadError(Exception):
    """The message names the address and the cause."""


def is_mirror(source: str) -> bool:
    """Whether it is an address that holds `<ecosystem>/all.zip`, rather than one archive."""
    return _is_address(source) and not urlsplit(source).path.endswith(".zip")


def update(sources: Sequence[str], required: Sequence[Ecosystem], progress: Progress) -> list[Database]:
    """Store the `required` ecosystems or, if none is, all that the sources are of."""
    folder = stored_folder()
    create_cache_folder(folder.parent)
    folder.mkdir(exist_ok=True)
    _remove_abandoned(folder)
    with TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=folder) as scratch:
        download = Path(scratch, "download.zip")
        records = (record for source in sources for record in _records(source, required, download, progress))
        built = build_databases(records, Path(scratch), required or list(Ecosystem))
        lacking = set(required).difference(database.ecosystem for database in built)
        if lacking or not built:
            raise ConfigurationError(
                f"{', '.join(map(_shown, sources))}: no OSV advisories for "
                f"{', '.join(sorted(lacking or Ecosystem))}; name a source that has them with --from"
            )
        return [install(database, folder) for database in built]


def _records(
    source: str, required: Sequence[Ecosystem], download: Path, progress: Progress
) -> Iterator[Record]:
    if not _is_address(source):
        yield from read_records(Path(source), progress)
        return
    archives = {f"{source.rstrip('/')}/{ecosystem}/all.zip": ecosystem for ecosystem in required}
    for address, what in (archives if is_mirror(source) else {source: "advisories"}).items():
        _download(address, download, f"Fetching {what} (kB)", progress)
        try:
            yield from read_records(download, progress, _shown(address))
        except ConfigurationError as error:
            raise DownloadError(str(error)) from None


def _download(address: str, file: Path, label: str, progress: Progress) -> None:
    if urlsplit(address).username:
        raise ConfigurationError(f"{_shown(address)}: an address cannot hold a login; fetch the zip yourself")
    try:
        with (
            urllib.request.urlopen(address, timeout=SECONDS_OF_SILENCE) as response,
            file.open("wb") as output,
        ):
            size = int(response.headers.get("Content-Length") or 0)
            while chunk := response.read(CHUNK_BYTES):
                output.write(chunk)
                progress(label, output.tell() // 1000, max(size, output.tell()) // 1000)
            if output.tell() < size:
                raise ConnectionError(f"the download broke off after {output.tell():,} of {size:,} bytes")
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = error.reason if type(error) is urllib.error.URLError else error
        raise DownloadError(f"{_shown(address)}: {cause}") from None


def _remove_abandoned(folder: Path) -> None:
    """An update that was killed leaves its scratch folder. A recent one may still be in use."""
    for scratch in folder.glob(f"{SCRATCH_PREFIX}*"):
        with suppress(OSError):
            if time.time() - scratch.stat().st_mtime > SECONDS_UNTIL_ABANDONED:
                shutil.rmtree(scratch)


def _is_address(source: str) -> bool:
    return source.startswith(("https://", "http://"))


def _shown(source: str) -> str:
    """Without a login or a query, which may be secret."""
    if not _is_address(source):
        return source
    parts = urlsplit(source)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
