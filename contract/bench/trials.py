"""Put a twin before the gate's own pipeline, and see what it says of the cell's class."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from contract.bench.corpus import Files
from contract.finding import Finding
from contract.scan.manifest import DetectorState
from contract.scan.options import Options
from contract.scan.run import scan_folder


@dataclass(frozen=True, slots=True)
class Trial:
    """One scan of one twin."""

    reported: Sequence[Finding]
    withheld: Sequence[Finding]
    failures: Sequence[str]


def run_trial(files: Files, options: Options) -> Trial:
    with TemporaryDirectory(prefix="audit-bench-") as scratch:
        root = Path(scratch)
        for path, content in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(content)
        result = scan_folder(root, options)
    manifest = result.report.manifest
    failures = [f"{d.name} failed: {d.reason}" for d in manifest.detectors if d.state == DetectorState.FAILED]
    failures += [f"{skip.path}: {skip.reason}" for skip in manifest.coverage.skips if skip.kind.is_gap]
    return Trial(result.report.findings, [*result.shadowed, *result.below_floor], failures)
