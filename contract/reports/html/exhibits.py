"""Ask the domains for their tables, or recall them, with secrets masked."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

import msgspec

from contract.discovery import Domain
from contract.exhibits import Entry, Exhibit
from contract.scan.cache import content_digest
from contract.scan.detection import secret_places
from contract.scan.masking import Mask
from contract.scan.run import ScanResult


def exhibits_of(result: ScanResult) -> Iterator[Exhibit]:
    """Those of the domains that examined something. A fault in one costs only its tables."""
    examining = {detector.domain for detector in result.report.manifest.detectors if detector.examined}
    for domain in (domain for domain in result.project.domains if domain.name in examining):
        try:
            yield from _exhibits(result, domain)
        except Exception as error:
            if os.environ.get("AUDIT_DEBUG"):
                raise
            problem = result.source.hide(repr(error))
            yield Exhibit(f"Tables of {domain.name}", f"They could not be made: {problem:.200}", (), ())


def _exhibits(result: ScanResult, domain: Domain) -> Sequence[Exhibit]:
    scan, configuration = result.scan, result.project.configuration
    secrets = list(secret_places(result.runs, result.project.rules))
    inputs = (scan.inventory.digest, configuration.digest(domain.name), scan.scope.paths, secrets)
    key = f"exhibits:{domain.name}:{content_digest(ascii(inputs).encode())}"
    if stored := scan.target.cache.get_many([key]):
        return msgspec.msgpack.decode(stored[key], type=list[Exhibit])
    made = domain.hooks.exhibits(target=scan.target, scope=scan.scope, settings=configuration.of(domain.name))
    exhibits = [_masked(exhibit, result.source) for exhibit in made or ()]
    # What could not be read may be readable next time, with no change that the key would show.
    if not any(skip.kind.is_gap for skip in result.report.manifest.coverage.skips):
        scan.target.cache.put_many({key: msgspec.msgpack.encode(exhibits)})
    return exhibits


def _masked(exhibit: Exhibit, mask: Mask) -> Exhibit:
    def entries(cell: Sequence[Entry]) -> list[Entry]:
        return [Entry(mask.hide(entry.name), mask.hide(entry.remark)) for entry in cell]

    rows = [replace(row, cells=list(map(entries, row.cells))) for row in exhibit.rows]
    return replace(
        exhibit, summary=mask.hide(exhibit.summary), rows=rows, notes=list(map(mask.hide, exhibit.notes))
    )
