"""Make findings of matches, with ids that survive moved lines and reformatting."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from contract.finding import Finding, Place
from contract.outcome import Match
from contract.project import Project
from contract.scan.cache import content_digest

ID_LENGTH = 16


def identify(matches: Iterable[Match], project: Project) -> Iterator[Finding]:
    # Like places in one function are told apart by their order. Several flows to one place share an id.
    ordinals: dict[tuple[str, ...], dict[Place, int]] = defaultdict(dict)
    for match in sorted(matches, key=lambda match: match.place):
        likeness = (match.rule, match.place.path, match.symbol, match.tokens + match.subject)
        ordinal = ordinals[likeness].setdefault(match.place, len(ordinals[likeness]))
        identity = content_digest("\0".join((*likeness, str(ordinal))).encode())[:ID_LENGTH]
        yield _finding(identity, match, project)


def _finding(identity: str, match: Match, project: Project) -> Finding:
    rule = project.rules[match.rule]
    detector = project.detectors[rule.detector]
    return Finding(
        id=identity,
        fingerprint=content_digest(f"{match.rule} {match.tokens} {match.subject}".encode())[:ID_LENGTH],
        domain=detector.domain,
        detector=detector.name,
        class_=rule.class_,
        weakness=rule.weakness,
        rule=rule.id,
        title=rule.title,
        message=match.message or rule.title,
        why=rule.why,
        fix=rule.fix,
        place=match.place,
        symbol=match.symbol,
        subject=match.subject,
        facts=dict(match.facts),
        trace=match.trace,
        band=match.band or detector.claims.band,
        review=match.review,
        confidence=round(rule.confidence * match.confidence, 4),
        reachability=match.reachability,
    )
