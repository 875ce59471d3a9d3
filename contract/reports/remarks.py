"""A finding's standing in words, for every form of report."""

from collections.abc import Iterator

from contract.finding import Finding, Reachability

_RULINGS = {
    "confirmed": "The model's judge agrees: ",
    "rejected": "The model's judge disagrees, which changes nothing: ",
    "unsure": "The model's judge is unsure: ",
    None: "The judge gave no ruling.",
}


def remarks(finding: Finding) -> Iterator[str]:
    if finding.change == "worse":
        yield "This was there before, but the change exposes it."
    if review := finding.review:
        votes = f"Found in {review.votes} of {review.rolls} rolls. " if review.rolls else ""
        yield f"{votes}{_RULINGS[review.ruling]}{review.reason}"
    if finding.excuse:
        yield f"{finding.excuse.kind.replace('-', ' ')}: {finding.excuse.reason}"


def evidence(finding: Finding) -> str:
    reach = "reach unknown" if finding.reachability == Reachability.UNKNOWN else finding.reachability
    return f"{reach}, confidence {finding.confidence:.0%}, id {finding.id}"
