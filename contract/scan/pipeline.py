"""The stages of a scan, in order, and the slots between them."""

from collections import Counter

from contract.bench.blind_spots import find_blind_spots
from contract.changes.lineage import Lineage, introduced, trace_lineage, weigh_gaps
from contract.finding import Excuse, Finding
from contract.governance import Score
from contract.installation import VERSION
from contract.ladder.records import LlmRecord, Trajectories
from contract.rules import Status
from contract.scan.context import Scan
from contract.scan.coverage import measure_coverage, unread_code, unread_files
from contract.scan.detection import Run, run_detectors
from contract.scan.identity import identify
from contract.scan.manifest import ChangeRecord, Coverage, DetectorRecord, Manifest, RuleRecord, Suppression
from contract.scan.merging import merge
from contract.scan.stages import Slot, Slots, Stage, run_stages, stage
from contract.scan.verdict import Verdict, decide
from contract.suppressions.checked import Checked
from contract.suppressions.excusing import Excusing

RUNS = Slot("runs", tuple[Run, ...])
LLM: Slot[LlmRecord | None] = Slot("llm", LlmRecord | None)
TRAJECTORIES = Slot("trajectories", Trajectories)
CANDIDATES = Slot("candidates", list[Finding])
FINDINGS = Slot("findings", list[Finding])
SHADOWED = Slot("shadowed", list[Finding])
BELOW_FLOOR = Slot("below-floor", list[Finding])
LINEAGE = Slot("lineage", Lineage)
SUPPRESSED = Slot("suppressed", list[Finding])
SUPPRESSIONS = Slot("suppressions", list[Suppression])
CHANGE: Slot[ChangeRecord | None] = Slot("change", ChangeRecord | None)
SCORES = Slot("scores", dict[str, Score])
COVERAGE = Slot("coverage", Coverage)
MANIFEST = Slot("manifest", Manifest)
VERDICT = Slot("verdict", Verdict)

_UNCONFIRMED = Excuse("report-only", "a model's finding counts only if most rolls and the judge agree")


@stage(writes=[RUNS])
def detect(scan: Scan, slots: Slots) -> None:
    slots[RUNS] = run_detectors(scan)


@stage(reads=[RUNS], writes=[RUNS, LLM, TRAJECTORIES])
def hunt(scan: Scan, slots: Slots) -> None:
    """The only stage that calls a model, and the only one with anything asynchronous in it."""
    slots[LLM], slots[TRAJECTORIES] = None, {}
    if scan.options.llm:
        from contract.ladder import hunting

        slots[RUNS], slots[LLM], slots[TRAJECTORIES] = hunting.hunt(scan, slots[RUNS], scan.options.llm)


@stage(reads=[RUNS], writes=[CANDIDATES])
def make_findings(scan: Scan, slots: Slots) -> None:
    matches = (match for run in slots[RUNS] for match in run.outcome.matches)
    slots[CANDIDATES] = list(identify(matches, scan.project))


@stage(reads=[CANDIDATES], writes=[FINDINGS, SHADOWED, BELOW_FLOOR])
def sift(scan: Scan, slots: Slots) -> None:
    """Each kind is merged apart, so that a finding that is withheld never displaces one that is not."""
    reported, shadowed, below_floor = [], [], []
    for finding in slots[CANDIDATES]:
        rule = scan.project.rules[finding.rule]
        if not rule.has_evidence(finding):
            below_floor.append(finding)
        elif rule.status == Status.SHADOW:
            shadowed.append(finding)
        else:
            reported.append(finding)
    # Of several flows to one place, one that concerns the paths asked for is the one to show.
    in_scope = {finding.id for finding in reported if _concerns(scan, finding)}
    slots[FINDINGS] = merge(f for f in reported if f.id not in in_scope or _concerns(scan, f))
    slots[SHADOWED] = merge(finding for finding in shadowed if _concerns(scan, finding))
    emitted = {finding.id for finding in (*reported, *shadowed)}
    slots[BELOW_FLOOR] = merge(f for f in below_floor if f.id not in emitted and _concerns(scan, f))


@stage(reads=[FINDINGS], writes=[FINDINGS])
def rate(scan: Scan, slots: Slots) -> None:
    limits = (scan.options.fail_on, scan.project.configuration.settings.fail_on)
    fail_on = next((limit for limit in limits if limit is not None), None)
    rated = []
    for unrated in slots[FINDINGS]:
        governance = scan.project.governance[unrated.domain]
        severity = governance.severity(unrated.rule)
        excuse = governance.excuse(unrated) or (_UNCONFIRMED if unrated.is_unconfirmed else None)
        finding = unrated.model_copy(update={"severity": severity, "excuse": excuse})
        blocks = governance.blocks(finding) or (fail_on is not None and severity >= fail_on)
        rated.append(finding.model_copy(update={"blocking": blocks and finding.excuse is None}))
    slots[FINDINGS] = rated


@stage(reads=[FINDINGS, RUNS], writes=[LINEAGE])
def compare(scan: Scan, slots: Slots) -> None:
    if scan.comparison is None:
        slots[LINEAGE] = Lineage()
        return
    base = scan.comparison.base
    # Where no file has changed, the base would only give the same outcomes again.
    first = detect if scan.comparison.changed else _recalling(slots[RUNS])
    earlier = run_stages((first, make_findings, sift, rate, compare, suppress), base)
    slots[LINEAGE] = trace_lineage(
        scan, base, slots[FINDINGS], earlier[FINDINGS], list(unread_files(base, earlier[RUNS]))
    )


@stage(reads=[FINDINGS, RUNS, LINEAGE], writes=[FINDINGS, SUPPRESSIONS])
def suppress(scan: Scan, slots: Slots) -> None:
    excusing = Excusing(scan, slots[RUNS], slots[FINDINGS], slots[LINEAGE].replaced)
    slots[FINDINGS], slots[SUPPRESSIONS] = excusing.run()


@stage(reads=[FINDINGS, LINEAGE, RUNS], writes=[FINDINGS, SUPPRESSED, CHANGE])
def narrow(scan: Scan, slots: Slots) -> None:
    """Not sooner, or the record of a flaw outside the paths asked for could excuse its copy within them."""
    findings = in_scope = [finding for finding in slots[FINDINGS] if _concerns(scan, finding)]
    slots[CHANGE] = None
    if comparison := scan.comparison:
        changed = introduced(slots[FINDINGS], slots[LINEAGE], comparison, scan.target)
        findings = [finding for finding in changed if _concerns(scan, finding)]
        was_checked = Checked(scan, slots[RUNS])
        gone = [f for f in slots[LINEAGE].gone if _concerns(scan, f) and not f.is_false_positive]
        slots[CHANGE] = ChangeRecord(
            base=comparison.commit,
            until=comparison.until,
            files=sum(path in scan.scope for path in comparison.changed),
            unread=tuple(unread_code(scan, slots[RUNS], comparison.changed)),
            fixed=sum(was_checked(finding.rule, finding.place.path) for finding in gone),
            existing=len(in_scope) - len(findings),
            edits_policy=comparison.edits_policy,
        )
    findings = sorted(findings, key=_worst_first)
    slots[FINDINGS] = [finding for finding in findings if not finding.is_suppressed]
    slots[SUPPRESSED] = [finding for finding in findings if finding.is_suppressed]


@stage(reads=[FINDINGS, SUPPRESSED, RUNS], writes=[SCORES])
def score(scan: Scan, slots: Slots) -> None:
    """A domain that examined nothing gets no score, least of all a perfect one."""
    examining = {scan.project.detectors[run.detector].domain for run in slots[RUNS] if run.outcome.examined}
    scored = [*slots[FINDINGS], *(finding for finding in slots[SUPPRESSED] if finding.is_false_positive)]
    scores = {}
    for domain, governance in scan.project.governance.items():
        findings = [finding for finding in scored if finding.domain == domain]
        if (findings or domain in examining) and (
            figures := governance.score(findings, scan.options.min_score)
        ):
            # As the contract's own model, whose extra keys carry the domain's figures through serialising.
            scores[domain] = Score(**figures.model_dump(mode="json"))
    slots[SCORES] = scores


@stage(reads=[RUNS, LLM, LINEAGE], writes=[COVERAGE])
def account(scan: Scan, slots: Slots) -> None:
    coverage = measure_coverage(scan, slots[RUNS], slots[LLM])
    if scan.comparison:
        gaps = weigh_gaps(scan, scan.comparison, coverage.gaps, slots[LINEAGE])
        coverage = coverage.model_copy(update={"gaps": tuple(gaps)})
    slots[COVERAGE] = coverage


@stage(reads=[FINDINGS, SUPPRESSED, CHANGE, COVERAGE, SCORES], writes=[VERDICT])
def conclude(scan: Scan, slots: Slots) -> None:
    slots[VERDICT] = decide(
        slots[FINDINGS], slots[COVERAGE].gaps, slots[SCORES], len(slots[SUPPRESSED]), slots[CHANGE]
    )


@stage(
    reads=[RUNS, LLM, FINDINGS, SHADOWED, BELOW_FLOOR, SUPPRESSIONS, CHANGE, COVERAGE, SCORES],
    writes=[MANIFEST],
)
def record(scan: Scan, slots: Slots) -> None:
    reported, shadowed, below_floor = (
        Counter(finding.rule for finding in slots[slot]) for slot in (FINDINGS, SHADOWED, BELOW_FLOOR)
    )
    slots[MANIFEST] = Manifest(
        tool_version=VERSION,
        paths=tuple(path or "." for path in scan.scope.paths),
        change=slots[CHANGE],
        suppressions=tuple(slots[SUPPRESSIONS]),
        detectors=tuple(_detector_record(scan, run) for run in slots[RUNS]),
        rules=tuple(
            RuleRecord(
                id=name,
                status=rule.status,
                reported=reported[name],
                shadowed=shadowed[name],
                below_floor=below_floor[name],
            )
            for name, rule in scan.project.rules.items()
            if slots[LLM] or not scan.project.detectors[rule.detector].needs_model
        ),
        coverage=slots[COVERAGE],
        blind_spots=tuple(find_blind_spots(scan, slots[RUNS], slots[COVERAGE])),
        scores=slots[SCORES],
        llm=slots[LLM],
    )


STAGES = (
    detect,
    hunt,
    make_findings,
    sift,
    rate,
    compare,
    suppress,
    narrow,
    score,
    account,
    conclude,
    record,
)


def _recalling(runs: tuple[Run, ...]) -> Stage[Scan]:
    @stage(writes=[RUNS])
    def recall(scan: Scan, slots: Slots) -> None:
        slots[RUNS] = runs

    return recall


def _concerns(scan: Scan, finding: Finding) -> bool:
    """A flow that only passes through the paths asked for still concerns them."""
    if scan.target.requests.get(finding.domain):
        return True
    return finding.place.path in scan.scope or any(step.place.path in scan.scope for step in finding.trace)


def _worst_first(finding: Finding) -> tuple[object, ...]:
    urgency = (
        not finding.blocking,
        finding.excuse is not None,
        -finding.severity,
        -finding.reachability.rank,
    )
    return (*urgency, finding.place, finding.rule)


def _detector_record(scan: Scan, run: Run) -> DetectorRecord:
    detector = scan.project.detectors[run.detector]
    return DetectorRecord(
        name=detector.name,
        domain=detector.domain,
        band=detector.claims.band,
        classes=tuple(sorted(detector.classes)),
        state=run.state,
        reason=run.reason,
        examined=len(
            {p for p in run.outcome.examined if p in scan.scope or scan.is_requested(detector.name)}
        ),
        notes=tuple(run.outcome.notes),
    )
