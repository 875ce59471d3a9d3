"""One flaw is one finding, however many rules, detectors or flows lead to it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from contract.finding import DETERMINISTIC_BAND, Finding


def merge(findings: Iterable[Finding]) -> list[Finding]:
    return _without_restatements(_without_overlaps(findings))


def _without_restatements(findings: Sequence[Finding]) -> list[Finding]:
    """Drop a model's finding if another tells of its flaw: a line or two off, or from elsewhere on the flow.

    Rules are exact about their places, so their findings all stay.
    """
    kept = [finding for finding in findings if finding.band == DETERMINISTIC_BAND]
    by_models = [finding for finding in findings if finding.band != DETERMINISTIC_BAND]
    if not by_models:
        return kept
    by_file: dict[tuple[str, ...], list[Finding]] = defaultdict(list)
    for finding in (*kept, *sorted(by_models, key=_best_evidence_first)):
        if finding.band != DETERMINISTIC_BAND:
            others = by_file[finding.domain, finding.class_, finding.place.path]
            if any(_restates(finding, other) for other in others):
                continue
            kept.append(finding)
        for path in {finding.place.path, *(step.place.path for step in finding.trace)}:
            by_file[finding.domain, finding.class_, path].append(finding)
    return kept


def _restates(finding: Finding, other: Finding) -> bool:
    # With better evidence it might block where the other does not.
    if finding.reachability.rank > other.reachability.rank or finding.subject not in ("", other.subject):
        return False
    here, there = finding.place, other.place
    is_near = finding.points_at(there.path, range(there.line, there.end_line + 1))
    is_on_flow = any((step.place.path, step.place.line) == (here.path, here.line) for step in other.trace)
    return is_on_flow or here.overlaps(there) or (is_near and finding.symbol == other.symbol)


def _without_overlaps(findings: Iterable[Finding]) -> list[Finding]:
    """Of the findings of one weakness and subject whose places overlap, keep the best evidenced."""
    by_file: dict[tuple[object, ...], list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=lambda finding: finding.place):
        # Apart from the rules' findings, so that a model's can never take the place of one.
        by_rule = finding.band == DETERMINISTIC_BAND
        by_file[finding.domain, by_rule, finding.weakness, finding.subject, finding.place.path].append(
            finding
        )
    kept: list[Finding] = []
    for group in by_file.values():
        for cluster in _clusters(group):
            distinct: list[Finding] = []
            for finding in sorted(cluster, key=_best_evidence_first):
                if not any(_is_same_operation(finding, other) for other in distinct):
                    distinct.append(finding)
            kept += distinct
    return kept


def _is_same_operation(one: Finding, other: Finding) -> bool:
    """The place of a call takes in its callback, but what happens in there is a flaw of its own."""
    is_inside = one.rule == other.rule and one.symbol != other.symbol and one.place.line != other.place.line
    return one.place.overlaps(other.place) and not is_inside


def _clusters(findings: Iterable[Finding]) -> Iterator[list[Finding]]:
    """Split findings in order of place wherever none reaches the next, so that few pairs are compared."""
    cluster: list[Finding] = []
    end = (0, 0)
    for finding in findings:
        if cluster and (finding.place.line, finding.place.column) > end:
            yield cluster
            cluster = []
        cluster.append(finding)
        end = max(end, (finding.place.end_line, finding.place.end_column))
    yield cluster


def _best_evidence_first(finding: Finding) -> tuple[object, ...]:
    evidence = (-finding.reachability.rank, -finding.band, -finding.confidence, len(finding.trace))
    # The rest only breaks ties, so that the order in which detectors report changes nothing.
    return (finding.is_unconfirmed, *evidence, finding.place, finding.rule, finding.trace, finding.message)
