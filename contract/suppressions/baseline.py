"""The baseline: the findings that a project had when it took up the gate, one to a line."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from contract.configuration import has_own_file
from contract.datafiles import read_text
from contract.errors import ConfigurationError
from contract.scan.pairing import Mark

BASELINE = ".audit/baseline.jsonl"
MAX_BASELINE_BYTES = 20_000_000

_HEADER = {"format": "audit-baseline", "version": 1}
_CONFLICT_MARKS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
_MARK = msgspec.json.Decoder(Mark)


def load_baseline(root: Path, *, through_conflicts: bool = False) -> list[Mark]:
    path = root / BASELINE
    if not has_own_file(root, path):
        return []
    marks: dict[str, Mark] = {}
    has_header = False
    for number, line in enumerate(read_text(path, MAX_BASELINE_BYTES).split("\n"), 1):
        if line.startswith(_CONFLICT_MARKS) and not through_conflicts:
            raise ConfigurationError(f"{path}:{number}: a merge conflict; run audit-gate baseline --prune")
        if not line.strip() or line.startswith(_CONFLICT_MARKS):
            continue
        try:
            if '"format":' in line and msgspec.json.decode(line) == _HEADER:
                has_header = True
            elif has_header:
                mark = _MARK.decode(line)
                marks[mark.id] = mark
            else:
                raise ConfigurationError(
                    f"{path}:{number}: not a baseline of version 1; upgrade audit-gate, or delete the file"
                )
        except (msgspec.DecodeError, RecursionError) as error:
            raise ConfigurationError(f"{path}:{number}: {error}; restore or delete the line") from None
    return list(marks.values())


def render_baseline(marks: Iterable[Mark]) -> str:
    """Sorted, and without a count or a date, so that two branches' edits seldom touch."""
    return msgspec.json.Encoder().encode_lines([_HEADER, *sorted(marks)]).decode()
