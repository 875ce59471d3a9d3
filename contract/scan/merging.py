"""One flaw is one finding, however many rules, detectors or flows lead to it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from contract.finding import Finding


def merge(findings: Iterable[Finding]) -> list[Finding]:
    """Of the findings of one weakness and subject whose places overlap, keep the best evidenced."""
    by_file: dict[tuple[str, ...], list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=lambda finding: finding.place):
        by_file[finding.domain, finding.weakness, finding.subject, finding.place.path].append(finding)
    kept: list[Finding] = []
    for group in by_file.values():
        for cluster in _clusters(group):
            distinct: list[Finding] = []
            for finding in sorted(cluster, key=_best_evidence_first):
                if not any(finding.place.overlaps(other.place) for other in distinct):
                    distinct.append(finding)
            kept += distinct
    return kept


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
    return (*evidence, finding.place, finding.rule, finding.trace, finding.message)
