"""`audit-gate triage`: record that a finding is accepted, or false."""

import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

import tomlkit
import typer
from tomlkit.items import AoT

from contract.commands import finding_named, scan_with_progress
from contract.configuration import has_own_file
from contract.console import emit, to_json
from contract.datafiles import read_text
from contract.errors import ConfigurationError
from contract.finding import Finding
from contract.project import Project
from contract.reports.findings import FindingWriter
from contract.reports.formats import ListingFormat
from contract.reports.page import Page, printable
from contract.saving import save, taking_turns
from contract.scan.options import Options
from contract.scan.pairing import pair
from contract.scan.run import ScanResult
from contract.suppressions.comments import Comments
from contract.suppressions.decisions import TRIAGE, Decision
from contract.suppressions.guards import Guard, stands
from contract.wording import count

ACCEPTED, FALSE_POSITIVES = "accepted", "false_positives"


@dataclass(frozen=True)
class Ruling:
    """What the user says of a finding."""

    accept: bool = False
    false: bool = False
    reopen: bool = False
    reason: str = ""
    expires: str = ""
    guard: str = ""
    guard_in: str = ""


def triage(ids: Sequence[str], ruling: Ruling, path: Path, options: Options, form: ListingFormat) -> None:
    if not ids and ruling == Ruling():
        _one_by_one(scan_with_progress([path], options))
        return
    _check(ids, ruling)
    result = scan_with_progress([path], options)
    if ruling.reopen:
        done = _reopen(result, ids)
    else:
        # All are checked before any is written.
        findings = [finding_named(name, result) for name in ids]
        decisions = [_decision(result, finding, ruling) for finding in findings]
        done = {
            finding.id: _record(result, finding, decision, is_false=ruling.false)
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


def _one_by_one(result: ScanResult) -> None:
    """Each answer is saved at once, so that stopping loses nothing."""
    findings, decided = result.report.findings, 0
    for number, finding in enumerate(findings, 1):
        page = Page.for_stream(sys.stdout)
        FindingWriter(page, result).group([finding], in_full=1)
        emit(f"{page}\n")
        try:
            question = f"{number} of {len(findings)}: (a)ccept, (f)alse, (s)kip or (q)uit"
            answer = typer.prompt(question, default="s", value_proc=_choice)
            if answer == "q":
                break
            if answer == "s":
                continue
            reason = typer.prompt("Reason", value_proc=_reason)
            expires = typer.prompt("Last day, as YYYY-MM-DD", default="never", value_proc=_expiry_answer)
        except typer.Abort:
            break
        decision = _decision(result, finding, Ruling(reason=reason, expires=expires))
        _record(result, finding, decision, is_false=answer == "f")
        decided += 1
    emit(f"\n{count(decided, 'finding')} decided, {len(findings) - decided:,} open.\n")


def _choice(answer: str) -> str:
    word = answer.strip().lower()
    if not word or not any(choice.startswith(word) for choice in ("accept", "false", "skip", "quit")):
        raise typer.BadParameter("answer a, f, s or q")
    return word[0]


def _reason(answer: str) -> str:
    if not answer.strip():
        raise typer.BadParameter("a reason is needed")
    return answer


def _expiry_answer(answer: str) -> str:
    try:
        return "" if answer.strip() == "never" else str(_last_day(answer))
    except ConfigurationError as error:
        raise typer.BadParameter(str(error)) from None


def _last_day(text: str) -> date:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise ConfigurationError(f'"{text}" is not a date; write it as YYYY-MM-DD') from None
    if day < datetime.now(UTC).date():
        raise ConfigurationError(f"{day} is past; give the last day on which the decision holds")
    return day


def _decision(result: ScanResult, finding: Finding, ruling: Ruling) -> Decision:
    guard = Guard(ruling.guard, Path(ruling.guard_in).as_posix() if ruling.guard_in else "")
    if guard.code and not stands(guard, finding, result.scan.target.shared(Comments).layout):
        where = guard.path or f"the functions that lead to {finding.id}"
        raise ConfigurationError(
            f'--guard: "{guard.code}" is not in {where}; quote it as the code has it, '
            "and if it stands elsewhere, give --guard-in its path from the project's root"
        )
    return Decision(
        finding=finding.id,
        reason=result.source.hide(ruling.reason),
        expires=_last_day(ruling.expires) if ruling.expires else None,
        guard=guard.code,
        guard_in=guard.path,
        rule=finding.rule,
        path=finding.place.path,
        symbol=finding.symbol,
        fingerprint=finding.fingerprint,
        reachability=finding.reachability,
    )


def _record(result: ScanResult, finding: Finding, decision: Decision, *, is_false: bool) -> Path:
    project = result.project
    ledger = project.governance[finding.domain].ledger
    file = ledger.path if is_false and ledger else project.root / TRIAGE
    superseded = {finding.id, *_recorded_as(result, finding)}
    with taking_turns(project.root):
        _edit(project, file, superseded, {FALSE_POSITIVES if is_false else ACCEPTED: decision})
        for other in _files(project) - {file}:
            _edit(project, other, superseded, {})
    return file


def _reopen(result: ScanResult, ids: Sequence[str]) -> dict[str, Path]:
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
        save(file, document.as_string())
    return is_changed
