"""`audit-gate hook`, as a coding agent calls it: at a session's start, after an edit, and at a stop."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from contract.agents.events import START, STOP, Answer, Event
from contract.agents.sessions import Session, Work, open_session
from contract.changes.sides import scan_change
from contract.discovery import discover
from contract.errors import ConfigurationError
from contract.git import GitError, Repository, top_level
from contract.project import open_project
from contract.reports.brief import caveats, write_findings
from contract.reports.page import printable
from contract.scan.options import Options
from contract.scan.pairing import Mark
from contract.scan.requests import requests_of
from contract.scan.run import ScanResult
from contract.selection.scope import existing, find_root

_MEND = "Mend the code. A suppression that you add does not count; if a finding is false, tell the user why."


def answer_event(event: Event, options: Options) -> Answer:
    """Never raises: what goes wrong is told to the user, and holds up nothing."""
    answer = Answer()
    scans: list[ScanResult] = []
    if event.is_edit or event.name in (START, STOP):
        with _telling_of_failure(answer, "audit-gate could not scan, so the work is not checked"):
            _scan(event, replace(options, requests={}), answer, scans)
    with _telling_of_failure(answer, "audit-gate could not pass the event on"):
        _pass_on(event, options, answer, scans)
    return answer


def _scan(event: Event, options: Options, answer: Answer, scans: list[ScanResult]) -> None:
    # Saved apart, so that the starting commit outlives a first scan that the agent times out.
    with open_session(event.session_id) as session:
        known = set(session.projects)
        roots = _enter_projects(event, session)
    if event.name == START:
        # A session that is resumed or compacted starts again, and must not inherit its own flaws.
        roots = [root for root in roots if root not in known]
    with open_session(event.session_id) as latest:
        for root in roots:
            work = latest.projects.setdefault(root, session.projects[root])
            with _telling_of_failure(answer, "audit-gate could not scan, so the work is not checked"):
                result = scan_change([Path(root)], work.change, options)
                scans.append(result)
                if event.name == START:
                    _at_start(result, work)
                elif event.name == STOP:
                    _at_stop(result, answer, may_block=not event.stop_hook_active)
                else:
                    _after_edit(result, work, answer)


def _enter_projects(event: Event, session: Session) -> list[str]:
    """The roots of the projects that the event concerns. An agent may edit outside the one it began in."""
    if not session.projects:
        _enter(session, existing(Path(event.cwd)))
    if event.name == STOP:
        first, *others = session.projects
        return [first, *(root for root in others if Path(root).is_dir())]
    folder = Path(os.path.realpath(event.edited_file.parent if event.edited_file else event.cwd))
    top = top_level(folder)
    for root in session.projects:
        if folder.is_relative_to(root) and top_level(Path(root)) == top:
            return [root]
    return [_enter(session, folder)] if top and folder.is_dir() else []


def _enter(session: Session, folder: Path) -> str:
    try:
        root = find_root(folder)
    except ConfigurationError:
        # The scan reads the configuration of the base, and tells of a broken one itself.
        root = top_level(folder) or folder
    try:
        commit = Repository.holding(root).commit_named("HEAD")
    except GitError:
        commit = None
    session.projects.setdefault(str(root), Work(commit))
    return str(root)


def _at_start(result: ScanResult, work: Work) -> None:
    work.inherited = [Mark.of(finding) for finding in result.report.findings]


def _after_edit(result: ScanResult, work: Work, answer: Answer) -> None:
    """Each thing is said once, unless it goes away and comes back."""
    findings = {f"{finding.id} {finding.blocking}": finding for finding in result.report.findings}
    remarks = list(caveats(result.report))
    if new := [finding for key, finding in findings.items() if key not in work.told]:
        answer.for_agent.append(f"audit-gate found this in your work.\n\n{write_findings(result, new)}")
        if any(finding.blocking for finding in new):
            answer.blocks = True
            answer.for_agent.append(_MEND)
    answer.for_agent += [f"audit-gate: {remark}" for remark in remarks if remark not in work.told]
    work.told = {*findings, *remarks}


def _at_stop(result: ScanResult, answer: Answer, *, may_block: bool) -> None:
    findings = result.report.findings
    blocking = [finding for finding in findings if finding.blocking]
    if blocking and may_block:
        answer.blocks = True
        answer.for_agent += [f"audit-gate blocks this work.\n\n{write_findings(result, blocking)}", _MEND]
    elif findings:
        lead = f"audit-gate, on this session's work: {result.report.verdict.summary}."
        answer.for_user.append(f"{lead}\n\n{write_findings(result, findings)}")
    answer.for_user += [f"audit-gate: {remark}" for remark in caveats(result.report)]


def _pass_on(event: Event, options: Options, answer: Answer, scans: Sequence[ScanResult]) -> None:
    domains = discover(*options.own_domains)
    awake = [domain for domain in domains if not domain.is_on_request or domain.name in options.requests]
    listening = [domain for domain in awake if domain.hooks.observe.get_hookimpls()]
    if not listening and not options.requests:
        return
    project = scans[0].project if scans else open_project(find_root(existing(Path(event.cwd))), domains)
    project = project.waking(requests_of(project, options))
    for domain in listening:
        with _telling_of_failure(answer, f"audit-gate's domain {domain.name} failed"):
            settings = project.configuration.of(domain.name)
            remarks = domain.hooks.observe(event=event, project=project, settings=settings, scans=scans)
            answer.for_user += map(printable, remarks or ())


@contextmanager
def _telling_of_failure(answer: Answer, lead: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if os.environ.get("AUDIT_DEBUG"):
            raise
        cause = error if isinstance(error, ConfigurationError) else f"{type(error).__name__}: {error}"
        answer.for_user.append(printable(f"{lead}: {cause}"))
