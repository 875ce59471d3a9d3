"""Write decisions into the triage file and the ledgers, and take them out again."""

from collections.abc import Collection, Sequence
from pathlib import Path

import tomlkit
from tomlkit.items import AoT

from contract.commands import finding_named
from contract.configuration import has_own_file
from contract.datafiles import read_text
from contract.errors import ConfigurationError
from contract.finding import Finding
from contract.project import Project
from contract.saving import save_edited, taking_turns
from contract.scan.pairing import pair
from contract.scan.run import ScanResult
from contract.suppressions.decisions import TRIAGE, Decision

ACCEPTED, FALSE_POSITIVES = "accepted", "false_positives"


def record_decision(result: ScanResult, finding: Finding, decision: Decision, *, is_false: bool) -> Path:
    project = result.project
    ledger = project.governance[finding.domain].ledger
    file = ledger.path if is_false and ledger else project.root / TRIAGE
    superseded = {finding.id, *_recorded_as(result, finding)}
    with taking_turns(project.root):
        _edit(project, file, superseded, {FALSE_POSITIVES if is_false else ACCEPTED: decision})
        for other in _files(project) - {file}:
            _edit(project, other, superseded, {})
    return file


def reopen(result: ScanResult, ids: Sequence[str]) -> dict[str, Path]:
    """An id is that of an entry, whose finding may be gone, or that of a finding, which may have moved."""
    recorded = {record.mark.id for record in result.scan.records if record.kind != "baseline"}
    entries = {
        name: {name} if name in recorded else _recorded_as(result, finding_named(name, result))
        for name in ids
    }
    if undecided := next((name for name, found in entries.items() if not found), None):
        raise ConfigurationError(f"{undecided} has not been triaged, so there is nothing to reopen")
    files = sorted(_files(result.project))
    with taking_turns(result.project.root):
        return {
            name: file for name in ids for file in files if _edit(result.project, file, entries[name], {})
        }


def _recorded_as(result: ScanResult, finding: Finding) -> set[str]:
    marks = [record.mark for record in result.scan.records if record.kind != "baseline"]
    paired = pair(marks, (*result.report.findings, *result.report.suppressed), result.scan.target)
    return {marks[paired[finding.id]].id} if finding.id in paired else set()


def _files(project: Project) -> set[Path]:
    ledgers = (governance.ledger for governance in project.governance.values())
    return {project.root / TRIAGE, *(ledger.path for ledger in ledgers if ledger)}


def _edit(project: Project, file: Path, removed: Collection[str], added: dict[str, Decision]) -> bool:
    """Comments are kept. Entries go in by their ids, so that two branches seldom add theirs at one place."""
    document = tomlkit.parse(read_text(file) if has_own_file(project.root, file) else "version = 1\n")
    before = document.as_string()
    for name in (ACCEPTED, FALSE_POSITIVES):
        entries = document.get(name, [])
        for index in reversed(range(len(entries))):
            if entries[index]["finding"] in removed:
                del entries[index]
                if not entries:
                    del document[name]
    for name, decision in added.items():
        entries = document.setdefault(name, tomlkit.aot())
        entry = tomlkit.table() if isinstance(entries, AoT) else tomlkit.inline_table()
        entry.update(
            decision.model_dump(exclude_defaults=True) | {"reachability": str(decision.reachability)}
        )
        entries.insert(sum(other["finding"] < decision.finding for other in entries), entry)
    if is_changed := document.as_string() != before:
        save_edited(file, document.as_string())
    return is_changed
