"""The scan's one stage that calls a model: run every inquiry, and keep a record of them."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from contract.finding import Finding
from contract.ladder.failures import Failure, ModelError
from contract.ladder.inquiry import Inquiry
from contract.ladder.llm import Llm
from contract.ladder.matches import run_of
from contract.ladder.planning import Plan, make_plans
from contract.ladder.records import Degradation, Dropped, LlmRecord, Trajectories
from contract.ladder.spending import Usage
from contract.rules import Status
from contract.scan.cache import content_digest
from contract.scan.context import Scan
from contract.scan.detection import Run
from contract.scan.identity import identify
from contract.scan.merging import merge

if TYPE_CHECKING:
    from contract.ladder.client.session import Session


class Hunt(NamedTuple):
    runs: tuple[Run, ...]
    """Those that were given, with the judge's comments, and one for each model-based detector."""
    record: LlmRecord
    trajectories: Trajectories


def hunt(scan: Scan, runs: Sequence[Run], llm: Llm) -> Hunt:
    plans = make_plans(scan, runs, llm.settings.rolls)
    by_rules = _deterministic_findings(scan, runs)
    inquiries = [
        each for plan in plans if isinstance(plan, Plan) for each in _inquiries(scan, plan, by_rules)
    ]
    usage, scan_id = Usage(price=llm.usage.price), _scan_id(scan, llm)
    if inquiries:
        _carry_out(scan, llm, inquiries, usage, scan_id)
    record = LlmRecord(
        model=llm.model.label if llm.model else None,
        scan_id=scan_id,
        rolls=llm.settings.rolls,
        budget=llm.settings.budget,
        usage=usage,
        scopes=len(inquiries),
        answered=sum(not inquiry.errors for inquiry in inquiries),
        dropped=dict(sorted(sum((inquiry.dropped for inquiry in inquiries), Counter[Dropped]()).items())),
        degradations=tuple(_degradations(inquiries)),
    )
    own = [run_of(plan, inquiries) if isinstance(plan, Plan) else plan for plan in plans]
    trajectories = {
        f"scope-{n:04}": each.trajectory for n, each in enumerate(inquiries, 1) if each.trajectory
    }
    return Hunt((*_with_comments(runs, inquiries), *own), record, trajectories)


def _carry_out(scan: Scan, llm: Llm, inquiries: Sequence[Inquiry], usage: Usage, scan_id: str) -> None:
    done = 0

    async def run(session: "Session", inquiry: Inquiry) -> None:
        nonlocal done
        scan.target.progress("Asking the model", done, len(inquiries))
        with _degrading([inquiry]):
            await inquiry.run(session)
        done += 1

    with _degrading(inquiries):
        llm.require_model()
        from contract.ladder.client.session import run_jobs

        run_jobs(llm, run, inquiries, usage=usage, run_id=scan_id, untrusted=scan.target.root)


@contextmanager
def _degrading(inquiries: Sequence[Inquiry]) -> Iterator[None]:
    """Whatever goes wrong here, the scan goes on to report what the rules found."""
    try:
        yield
    except Exception as error:
        if not isinstance(error, ModelError) and os.environ.get("AUDIT_DEBUG"):
            raise
        crash = ModelError(Failure.CRASH, f"it crashed with {type(error).__name__}")
        for inquiry in inquiries:
            inquiry.errors.append(error if isinstance(error, ModelError) else crash)


def _scan_id(scan: Scan, llm: Llm) -> str:
    base = scan.comparison and scan.comparison.commit
    what = [scan.inventory.digest, scan.scope.paths, base, llm.model and llm.model.identity, llm.trial]
    return content_digest(json.dumps(what).encode())


def _deterministic_findings(scan: Scan, runs: Sequence[Run]) -> list[Finding]:
    """A secret is masked, so the judge could say nothing of it."""
    findings = identify((match for run in runs for match in run.outcome.matches), scan.project)
    return merge(
        finding
        for finding in findings
        if (rule := scan.project.rules[finding.rule]).status == Status.ENABLED
        and rule.has_evidence(finding)
        and not rule.masks
    )


def _inquiries(scan: Scan, plan: Plan, by_rules: Sequence[Finding]) -> Iterator[Inquiry]:
    """A deterministic finding goes before the judge once, with the scope that gives it the most context."""
    domain, scopes = scan.project.detectors[plan.detector].domain, plan.brief.scopes
    by_band = sorted(range(len(scopes)), key=lambda n: (max(q.band for q in scopes[n].questions), -n))
    homes = {piece: number for number in by_band for piece in scopes[number].subjects}
    claims = defaultdict(list)
    for finding in by_rules:
        file = plan.brief.graph.files.get(finding.place.path)
        piece = file.piece_at(finding.place.line) if file else None
        if finding.domain == domain and piece and piece in homes and piece in plan.source.focus:
            claims[homes[piece]].append(finding)
    return (Inquiry(plan, scope, claims[number]) for number, scope in enumerate(scopes))


def _with_comments(runs: Sequence[Run], inquiries: Sequence[Inquiry]) -> Iterator[Run]:
    comments = {
        (finding.rule, finding.place): review for each in inquiries for finding, review in each.comments
    }
    for run in runs:
        matches = [
            replace(match, review=comments.get((match.rule, match.place))) for match in run.outcome.matches
        ]
        yield replace(run, outcome=replace(run.outcome, matches=matches))


def _degradations(inquiries: Sequence[Inquiry]) -> Iterator[Degradation]:
    titles = defaultdict(list)
    for inquiry in inquiries:
        for cause in {(error.failure, str(error), error.remedy) for error in inquiry.errors}:
            titles[cause].append(inquiry.plan.source.hide(inquiry.scope.title))
    for (failure, reason, remedy), scopes in sorted(titles.items()):
        yield Degradation(failure=failure, reason=reason, remedy=remedy, scopes=tuple(scopes))
