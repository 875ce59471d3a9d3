"""`audit-gate triage`: record that a finding is accepted, or false."""

from collections.abc import Sequence
from pathlib import Path

from contract.commands import finding_named, scan_with_progress
from contract.console import emit, to_json
from contract.errors import ConfigurationError
from contract.reports.formats import ListingFormat
from contract.reports.page import printable
from contract.scan.options import Options
from contract.suppressions.interview import interview
from contract.suppressions.recording import record_decision, reopen
from contract.suppressions.rulings import Ruling, make_decision


def triage(ids: Sequence[str], ruling: Ruling, path: Path, options: Options, form: ListingFormat) -> None:
    if not ids and ruling == Ruling():
        interview(scan_with_progress([path], options))
        return
    _check(ids, ruling)
    result = scan_with_progress([path], options)
    if ruling.reopen:
        done = reopen(result, ids)
    else:
        # All are checked before any is written.
        findings = [finding_named(name, result) for name in ids]
        decisions = [make_decision(result, finding, ruling) for finding in findings]
        done = {
            finding.id: record_decision(result, finding, decision, is_false=ruling.false)
            for finding, decision in zip(findings, decisions, strict=True)
        }
    word = "reopened" if ruling.reopen else "false" if ruling.false else "accepted"
    files = {name: file.relative_to(result.project.root).as_posix() for name, file in done.items()}
    if form == ListingFormat.JSON:
        emit(to_json([{"finding": name, "decision": word, "file": file} for name, file in files.items()]))
    else:
        emit("".join(f"{name}: {word}, in {printable(file)}\n" for name, file in files.items()))


def _check(ids: Sequence[str], ruling: Ruling) -> None:
    if not ids:
        raise ConfigurationError("name the findings by their ids, or give no option and go through them all")
    if ruling.accept + ruling.false + ruling.reopen != 1:
        raise ConfigurationError("give one of --accept, --false and --reopen")
    if not ruling.reopen and not ruling.reason.strip():
        raise ConfigurationError("say why, with --reason")
    if ruling.guard_in and not ruling.guard:
        raise ConfigurationError("--guard-in says where --guard stands; give that too")
