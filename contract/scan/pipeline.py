"""The stages of a scan, in order, and the slots between them."""

from collections import Counter
from importlib.metadata import version

from contract.bench.blind_spots import find_blind_spots
from contract.finding import Finding
from contract.governance import Score
from contract.rules import Status
from contract.scan.context import Scan
from contract.scan.coverage import measure_coverage
from contract.scan.detection import Run, run_detectors
from contract.scan.identity import identify
from contract.scan.manifest import Coverage, DetectorRecord, Manifest, RuleRecord
from contract.scan.merging import merge
from contract.scan.stages import Slot, Slots, stage
from contract.scan.verdict import Verdict, decide

RUNS = Slot("runs", tuple[Run, ...])
CANDIDATES = Slot("candidates", list[Finding])
FINDINGS = Slot("findings", list[Finding])
SHADOWED = Slot("shadowed", list[Finding])
BELOW_FLOOR = Slot("below-floor", list[Finding])
SCORES = Slot("scores", dict[str, Score])
COVERAGE = Slot("coverage", Coverage)
MANIFEST = Slot("manifest", Manifest)
VERDICT = Slot("verdict", Verdict)


@stage(writes=[RUNS])
def detect(scan: Scan, slots: Slots) -> None:
    slots[RUNS] = run_detectors(scan)


@stage(reads=[RUNS], writes=[CANDIDATES])
def make_findings(scan: Scan, slots: Slots) -> None:
    """A flow that only passes through the paths asked for still concerns them."""
    matches = (match for run in slots[RUNS] for match in run.outcome.matches)
    slots[CANDIDATES] = [
        finding
        for finding in identify(matches, scan.project)
        if finding.place.path in scan.scope or any(step.place.path in scan.scope for step in finding.trace)
    ]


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
    slots[FINDINGS] = merge(reported)
    slots[SHADOWED] = merge(shadowed)
    emitted = {finding.id for finding in (*reported, *shadowed)}
    slots[BELOW_FLOOR] = merge(finding for finding in below_floor if finding.id not in emitted)


@stage(reads=[FINDINGS], writes=[FINDINGS])
def rate(scan: Scan, slots: Slots) -> None:
    limits = (scan.options.fail_on, scan.project.configuration.settings.fail_on)
    fail_on = next((limit for limit in limits if limit is not None), None)
    rated = []
    for unrated in slots[FINDINGS]:
        governance = scan.project.governance[unrated.domain]
        severity = governance.severity(unrated.rule)
        finding = unrated.model_copy(update={"severity": severity, "excuse": governance.excuse(unrated)})
        blocks = governance.blocks(finding) or (fail_on is not None and severity >= fail_on)
        rated.append(finding.model_copy(update={"blocking": blocks and finding.excuse is None}))
    slots[FINDINGS] = sorted(rated, key=_worst_first)


@stage(reads=[FINDINGS, RUNS], writes=[SCORES])
def score(scan: Scan, slots: Slots) -> None:
    """A domain that examined nothing gets no score, least of all a perfect one."""
    examining = {scan.project.detectors[run.detector].domain for run in slots[RUNS] if run.outcome.examined}
    scores = {}
    for domain, governance in scan.project.governance.items():
        findings = [finding for finding in slots[FINDINGS] if finding.domain == domain]
        if (findings or domain in examining) and (
            figures := governance.score(findings, scan.options.min_score)
        ):
            # As the contract's own model, whose extra keys carry the domain's figures through serialising.
            scores[domain] = Score(**figures.model_dump(mode="json"))
    slots[SCORES] = scores


@stage(reads=[RUNS], writes=[COVERAGE])
def account(scan: Scan, slots: Slots) -> None:
    slots[COVERAGE] = measure_coverage(scan, slots[RUNS])


@stage(reads=[FINDINGS, COVERAGE, SCORES], writes=[VERDICT])
def conclude(scan: Scan, slots: Slots) -> None:
    slots[VERDICT] = decide(slots[FINDINGS], slots[COVERAGE].gaps, slots[SCORES])


@stage(reads=[RUNS, FINDINGS, SHADOWED, BELOW_FLOOR, COVERAGE, SCORES], writes=[MANIFEST])
def record(scan: Scan, slots: Slots) -> None:
    reported, shadowed, below_floor = (
        Counter(finding.rule for finding in slots[slot]) for slot in (FINDINGS, SHADOWED, BELOW_FLOOR)
    )
    slots[MANIFEST] = Manifest(
        tool_version=version("audit-platform"),
        paths=tuple(path or "." for path in scan.scope.paths),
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
        ),
        coverage=slots[COVERAGE],
        blind_spots=tuple(find_blind_spots(scan.project, slots[RUNS], slots[COVERAGE])),
        scores=slots[SCORES],
    )


STAGES = (detect, make_findings, sift, rate, score, account, conclude, record)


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
        examined=len({path for path in run.outcome.examined if path in scan.scope}),
        notes=tuple(run.outcome.notes),
    )
