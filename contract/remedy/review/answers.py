"""Read what reviewers answer, and adjudicate it."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from contract.remedy.review.passes import Remark
from contract.remedy.scans import loosenings
from contract.remedy.settings import Risk
from contract.scan.cache import values_digest
from contract.scan.run import ScanResult

SCAN = "scan"

_OPENING = re.compile(r'\{\s*"')
_KEY_OF_ANSWER = re.compile(r'"(?:covered|findings)"\s*:')
_BEFORE_THE_PATH = re.compile(r"^(?:\./)?(?:(?:/.*?/audit-review-[^/]*/)?tree/)?")


class UnusableAnswerError(Exception):
    """A reviewer has not done its part, so the round does not count."""


class Claim(msgspec.Struct):
    axis: str
    claim: str
    blocking: bool = True
    path: str | None = None
    line: int | None = None
    quote: str | None = None


class Answer(msgspec.Struct):
    covered: dict[str, str]
    findings: list[Claim]
    resolved: list[str] = []
    risks: list[Risk] = []


def read_answer(output: str, due: Iterable[str]) -> Answer:
    try:
        answer = msgspec.convert(_last_answer(output), Answer, strict=False)
    except msgspec.ValidationError as error:
        raise UnusableAnswerError(f"gave no answer in the form asked for: {error}") from None
    if missing := [name for name in due if not answer.covered.get(name, "").strip()]:
        raise UnusableAnswerError(f"did not cover {', '.join(missing)}")
    return answer


def _last_answer(output: str) -> object:
    """An agent may think aloud, wrap its answer in prose, or add keys of its own."""
    last, end, position = None, 0, 0
    while opening := _OPENING.search(output, position):
        try:
            data, position = json.JSONDecoder().raw_decode(output, opening.start())
        except json.JSONDecodeError as error:
            position = max(error.pos, opening.end())
        except (ValueError, RecursionError):
            break
        else:
            if data.keys() & {"covered", "findings"}:
                last, end = data, position
    if _KEY_OF_ANSWER.search(output, end):
        raise UnusableAnswerError("broke off its answer")
    if last is None:
        raise UnusableAnswerError('gave no answer: its output has no JSON object with "covered"')
    return last


def adjudicate(
    answers: Mapping[str, Answer], carried: Sequence[Remark], is_there: Callable[[str, str], bool]
) -> list[Remark]:
    """Claims on one axis and line are one finding. Only a quote of code that is not there rejects one."""
    remarks = {remark.id: remark for remark in carried}
    for reviewer, answer in answers.items():
        for claim in answer.findings:
            path = _BEFORE_THE_PATH.sub("", claim.path or "")
            is_invented = claim.quote and not is_there(claim.quote, path)
            likeness = (claim.axis, path, claim.line or claim.claim, bool(is_invented))
            remark = Remark(
                id=_id_of(likeness),
                axis=claim.axis,
                blocking=claim.blocking,
                claim=claim.claim,
                path=path,
                line=claim.line,
                raised_by=(reviewer,),
                rejected="it quotes code that is in neither the tree nor the change" if is_invented else "",
            )
            remarks[remark.id] = _merged(remarks[remark.id], remark) if remark.id in remarks else remark
    return sorted(remarks.values(), key=lambda remark: (bool(remark.rejected), not remark.blocking))


def remarks_of(result: ScanResult) -> Iterator[Remark]:
    for finding in result.report.findings:
        yield Remark(
            id=finding.id,
            axis=finding.domain,
            blocking=finding.blocking,
            claim=f"{finding.message}. {finding.fix}",
            path=finding.place.path,
            line=finding.place.line,
            raised_by=(SCAN,),
        )
    for claim in loosenings(result):
        yield Remark(id=_id_of(claim), axis="policy", blocking=False, claim=claim, raised_by=(SCAN,))


def _id_of(likeness: object) -> str:
    return values_digest(likeness)[:8]


def _merged(first: Remark, second: Remark) -> Remark:
    return replace(
        first,
        blocking=first.blocking or second.blocking,
        claim=first.claim if second.claim in first.claim else f"{first.claim} / {second.claim}",
        raised_by=tuple(dict.fromkeys(first.raised_by + second.raised_by)),
    )
