"""Make a detector's run of what its inquiries have found."""

from collections.abc import Iterator, Sequence

from contract.code.pieces import MAX_LINE_LENGTH
from contract.ladder.ensemble import alike
from contract.ladder.inquiry import Candidate, Inquiry
from contract.ladder.planning import Plan
from contract.outcome import Match, Outcome, Skip, SkipKind
from contract.scan.cache import content_digest
from contract.scan.detection import Run
from contract.scan.manifest import DetectorState

# The factor on a rule's confidence: this much for any finding, and the rest by its share of the rolls.
LEAST_CONFIDENCE = 0.55
MOST_CONFIDENCE = 0.9
WITHOUT_AGREEMENT = 0.85


def run_of(plan: Plan, inquiries: Sequence[Inquiry]) -> Run:
    own = [inquiry for inquiry in inquiries if inquiry.plan is plan]
    groups = alike((inquiry.found for inquiry in own), lambda candidate: candidate.sighting)
    matches = [_match(plan, max(group, key=lambda candidate: candidate.strength)) for group in groups]
    asked = {piece.path for inquiry in own for piece in inquiry.scope.subjects}
    failed = {piece.path for inquiry in own if inquiry.errors for piece in inquiry.scope.subjects}
    outcome = Outcome(matches, sorted(asked - failed), [*plan.brief.skips, *_skips(plan, sorted(asked))], [])
    return Run(plan.detector, DetectorState.RAN, outcome=outcome)


def _skips(plan: Plan, asked: Sequence[str]) -> Iterator[Skip]:
    graph = plan.brief.graph
    for path, reason in graph.unreadable.items():
        yield Skip(path, SkipKind.UNREADABLE, reason)
    for path in asked:
        if any(len(line) > MAX_LINE_LENGTH for line in graph.files[path].lines):
            yield Skip(
                path, SkipKind.BOUND_HIT, f"the model saw only {MAX_LINE_LENGTH:,} characters of each line"
            )


def _match(plan: Plan, candidate: Candidate) -> Match:
    sighting, band, review = candidate
    place = sighting.place
    reachability, way_in = plan.brief.exposure(sighting.piece)
    # One step to a line, in the model's words where it has any.
    steps = {(step.place.path, step.place.line): step for step in (*way_in[1:], *sighting.evidence)}
    steps.pop((place.path, place.line), None)
    confidence = LEAST_CONFIDENCE + (MOST_CONFIDENCE - LEAST_CONFIDENCE) * review.votes / review.rolls
    return Match(
        sighting.rule.id,
        place,
        symbol=plan.brief.graph.files[place.path].symbol_at(place.line),
        # The whole line, since each roll quotes as much of it as it likes.
        tokens=content_digest("".join(plan.source.lines(place.path)[place.line - 1].split()).encode()),
        message=sighting.explanation,
        trace=(*way_in[:1], *steps.values()),
        reachability=reachability,
        confidence=confidence * (1 if review.ruling == "confirmed" else WITHOUT_AGREEMENT),
        band=band,
        review=review,
    )
