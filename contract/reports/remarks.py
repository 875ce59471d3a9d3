"""A finding's standing in words, for every form of report."""

from collections.abc import Iterator

from contract.finding import Finding, Reachability


def remarks(finding: Finding) -> Iterator[str]:
    if finding.change == "worse":
        yield "This was there before, but the change exposes it."
    if finding.excuse:
        yield f"{finding.excuse.kind.replace('-', ' ')}: {finding.excuse.reason}"


def evidence(finding: Finding) -> str:
    reach = "reach unknown" if finding.reachability == Reachability.UNKNOWN else finding.reachability
    return f"{reach}, confidence {finding.confidence:.0%}, id {finding.id}"
