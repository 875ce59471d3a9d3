"""Put one scope to the hunter, and what it finds to the judge."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from contract.finding import Band, Finding, Place, Reachability, Review, Step
from contract.ladder import prompts
from contract.ladder.answers import Answer, Request
from contract.ladder.brief import Question, Scope
from contract.ladder.ensemble import Sighting, alike, tally
from contract.ladder.failures import ModelError
from contract.ladder.planning import Plan
from contract.ladder.records import Dropped
from contract.ladder.tools import Tools

if TYPE_CHECKING:
    from contract.ladder.client.session import Session

CLAIMS_IN_ONE_CALL = 10
MAX_EVIDENCE = 6
MAX_TEXT_LENGTH = 400


class Candidate(NamedTuple):
    sighting: Sighting
    band: Band
    review: Review

    @property
    def strength(self) -> tuple[object, ...]:
        return self.review.is_confirmed, self.review.ruling == "confirmed", self.review.votes, self.band


@dataclass(eq=False)
class Inquiry:
    plan: Plan
    scope: Scope
    by_rules: Sequence[Finding]
    """Deterministic findings, for the judge to comment on."""
    found: list[Candidate] = field(default_factory=list)
    comments: list[tuple[Finding, Review]] = field(default_factory=list)
    dropped: Counter[Dropped] = field(default_factory=Counter)
    errors: list[ModelError] = field(default_factory=list)
    trajectory: list[dict[str, Any]] = field(default_factory=list)

    async def run(self, session: "Session") -> None:
        code = self.plan.source.show_scope(self.scope)
        self._record(session.run_id, "scope", title=self.scope.title, code=code)
        answers = await asyncio.gather(*(self._hunt(session, code, q) for q in self.scope.questions))
        groups = alike(answers, lambda candidate: candidate.sighting)
        claims: list[Candidate | Finding] = [max(group, key=lambda each: each.strength) for group in groups]
        claims += self.by_rules
        for start in range(0, len(claims), CLAIMS_IN_ONE_CALL):
            await self._judge(session, claims[start : start + CLAIMS_IN_ONE_CALL])

    async def _hunt(self, session: "Session", code: str, question: Question) -> list[Candidate]:
        """Band 1 is rolled again only if it finds something, which then has votes like any other finding."""
        roll, count = partial(self._roll, session, code, question), self.plan.rolls
        rolls = await asyncio.gather(*map(roll, range(self.plan.first_rolls(question))))
        if any(rolls):
            rolls += await asyncio.gather(*map(roll, range(len(rolls), count)))
        return [Candidate(sighting, question.band, Review(votes, count)) for sighting, votes in tally(rolls)]

    async def _roll(self, session: "Session", code: str, question: Question, roll: int) -> list[Sighting]:
        request = self.plan.request(code, question, roll)
        answer = await self._ask(session, request, question.name, has_tools=question.band == 2)
        return [
            sighting for claim in (answer.findings if answer else ()) if (sighting := self._verify(claim))
        ]

    def _verify(self, claim: prompts.Claim) -> Sighting | None:
        source = self.plan.source
        place = source.locate(claim.path, claim.line, claim.quote)
        if place is None:
            self.dropped["misquoted"] += 1
            return None
        cited = ((source.locate(each.path, each.line, each.quote), each.note) for each in claim.evidence)
        evidence = tuple(Step(where, _one_line(note)) for where, note in cited if where)[:MAX_EVIDENCE]
        pieces = [source.piece_at(each) for each in (place, *(step.place for step in evidence))]
        if source.focus.is_change and not any(piece in source.focus for piece in pieces):
            self.dropped["outside-change"] += 1
            return None
        rule = next(rule for rule in self.plan.rules if rule.id == claim.rule)
        return Sighting(rule, place, pieces[0], _one_line(claim.explanation), evidence)

    async def _judge(self, session: "Session", claims: Sequence[Candidate | Finding]) -> None:
        sightings = [claim.sighting for claim in claims if isinstance(claim, Candidate)]
        cited = [
            place for each in sightings for place in (each.place, *(step.place for step in each.evidence))
        ]
        code = self.plan.source.show_scope(self.scope, *map(self.plan.source.piece_at, cited))
        edits = self._edits(cited) if any(map(self._may_be_older, sightings)) else ""
        request = prompts.judging(self.plan.brief.prompt, code, [_describe(each) for each in claims], edits)
        answer = await self._ask(session, request, "judge", has_tools=True)
        judgements = [judgement for _, judgement in answer] if answer else [None] * len(claims)
        for claim, judgement in zip(claims, judgements, strict=True):
            ruling, reason = (judgement.ruling, _one_line(judgement.reason)) if judgement else (None, "")
            if isinstance(claim, Candidate):
                review = Review(claim.review.votes, claim.review.rolls, ruling, reason)
                is_older = isinstance(judgement, prompts.JudgementOfChange) and judgement.older
                self._settle(claim._replace(review=review), is_older=is_older)
            elif ruling:
                self.comments.append((claim, Review(0, 0, ruling, reason)))

    def _may_be_older(self, sighting: Sighting) -> bool:
        """A flaw on a line that the change wrote is the change's, whatever the judge says."""
        return not self.plan.source.focus.adds(sighting.place.path, sighting.place.line)

    def _edits(self, cited: Sequence[Place]) -> str:
        paths = [each.path for each in (*self.scope.subjects, *self.scope.context)]
        return self.plan.edits.show([*paths, *(place.path for place in cited)]) if self.plan.edits else ""

    def _settle(self, candidate: Candidate, *, is_older: bool) -> None:
        """Where the judge does not decide, structure does: some way in must be known."""
        reachability = self.plan.brief.exposure(candidate.sighting.piece).reachability
        if candidate.review.ruling == "rejected":
            self.dropped["rejected"] += 1
        elif is_older and self._may_be_older(candidate.sighting):
            self.dropped["older-than-change"] += 1
        elif candidate.review.ruling != "confirmed" and reachability == Reachability.UNKNOWN:
            self.dropped["unreachable"] += 1
        else:
            self.found.append(candidate)

    async def _ask(
        self, session: "Session", request: Request[Answer], name: str, *, has_tools: bool
    ) -> Answer | None:
        tools = Tools(self.plan.brief, self.plan.source).all if has_tools else ()
        record = partial(self._record, question=name, roll=request.roll)
        try:
            return await session.ask(request, tools, record)
        except ModelError as error:
            self.errors.append(error)
            record(session.run_id, "degradation", failure=error.failure.value, reason=str(error))
            return None

    def _record(self, run_id: str, event: str, **details: object) -> None:
        self.trajectory.append({"run_id": run_id, "event": event, **details})


def _describe(claim: Candidate | Finding) -> dict[str, object]:
    if isinstance(claim, Finding):
        title, place, explanation, steps = claim.title, claim.place, claim.message, claim.trace
    else:
        seen = claim.sighting
        title, place, explanation, steps = seen.rule.title, seen.place, seen.explanation, seen.evidence
    evidence = [f"{step.place.path}:{step.place.line}: {step.note}" for step in steps]
    return {"flaw": title, "at": f"{place.path}:{place.line}", "how": explanation, "evidence": evidence}


def _one_line(text: str) -> str:
    return " ".join(text.split())[:MAX_TEXT_LENGTH]
