"""Find the OSV records in a folder, a zip or one file."""

import os
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import msgspec

from contract.decoding import decode
from contract.errors import ConfigurationError
from contract.target import Progress, no_progress
from domains.security.detectors.deps.advisories.osv import Record

MAX_RECORD_BYTES = 50_000_000
# Databases of advisories shrink about tenfold in a zip.
MAX_EXPANSION = 100
SUFFIXES = (".json", ".yaml", ".yml")


def read_records(source: Path, progress: Progress, label: str = "") -> Iterator[Record]:
    """A damaged record is an error, since leaving it out would hide a flaw. `label` names the source."""
    label = label or str(source)
    try:
        if source.is_dir():
            files = sorted(_files_under(source))
            for done, file in enumerate(files, 1):
                yield from read_records(file, no_progress)
                progress("Importing", done, len(files))
        elif source.suffix in SUFFIXES:
            with source.open("rb") as stream:
                yield from _parse(stream, label)
        else:
            yield from _unzip(source, progress, label)
    except OSError as error:
        raise ConfigurationError(f"{label}: {error.strerror or error}; check the path") from None


def _files_under(folder: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise error

    for parent, subfolders, names in os.walk(folder, onerror=fail):
        subfolders[:] = [name for name in subfolders if not _is_hidden(name)]
        wanted = (name for name in names if name.endswith((*SUFFIXES, ".zip")) and not _is_hidden(name))
        yield from (Path(parent, name) for name in wanted)


def _is_hidden(path: str) -> bool:
    return any(part.startswith(".") and part != "." for part in path.split("/"))


def _unzip(source: Path, progress: Progress, label: str) -> Iterator[Record]:
    try:
        with zipfile.ZipFile(source) as archive:
            names = [name for name in archive.namelist() if name.endswith(SUFFIXES) and not _is_hidden(name)]
            unpacked = sum(archive.getinfo(name).file_size for name in names)
            if unpacked > max(MAX_RECORD_BYTES, MAX_EXPANSION * source.stat().st_size):
                raise ConfigurationError(
                    f"{label}: unpacks to over {MAX_EXPANSION} times its size; if you trust it, unzip it"
                )
            for done, name in enumerate(names, 1):
                with archive.open(name) as stream:
                    yield from _parse(stream, f"{label}/{name}")
                progress("Importing", done, len(names))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ConfigurationError(f"{label}: not a whole zip ({error}); fetch it again") from None


def _parse(stream: IO[bytes], label: str) -> list[Record]:
    """Other JSON and YAML, such as the index of a database, is passed over."""
    data = stream.read(MAX_RECORD_BYTES + 1)
    try:
        if len(data) > MAX_RECORD_BYTES:
            raise ValueError(f"it is larger than {MAX_RECORD_BYTES // 10**6} MB")
        if label.endswith(".json"):
            document = msgspec.json.decode(decode(data))
            documents = document if isinstance(document, list) else [document]
        else:
            from domains.security.detectors.deps.documents import yaml_documents

            documents = yaml_documents(data)
        records = [item for item in documents if isinstance(item, dict) and {"id", "affected"} <= item.keys()]
        return msgspec.convert(records, list[Record])
    except (ValueError, RecursionError) as error:
        raise ConfigurationError(f"{label}: not an OSV record: {error}; mend or remove it") from None
