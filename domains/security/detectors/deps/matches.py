"""Describe a flaw of a package: the chain that brings it in, how near the code comes, and the fix."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from contract.finding import Reachability, Step
from contract.outcome import Match
from domains.security.detectors.deps.advisories.advisory import Flaw
from domains.security.detectors.deps.exposures import Exposure
from domains.security.detectors.deps.lockfiles.graph import Package
from domains.security.detectors.deps.usage import Usage
from domains.security.rules import SecurityRule

MALICIOUS_CODE = 506
MAX_CHAIN = 20

_ANSWERS = {True: "yes", False: "no", None: "unknown"}


def describe_exposure(exposure: Exposure, rules: Sequence[SecurityRule], usage: Usage) -> Iterator[Match]:
    package = exposure.package
    chain = exposure.lockfile.chain(package, MAX_CHAIN)
    reachability, trace = _evidence(chain, usage)
    for flaw in exposure.flaws:
        fix = flaw.lowest_fix(exposure.ecosystem, package.version)
        facts = {
            "ecosystem": exposure.ecosystem.value,
            "package": package.name,
            "version": package.version,
            "advisory": flaw.names[0],
            "aliases": " ".join(flaw.names[1:]),
            "rating": flaw.rating,
            "fixed_in": fix or "",
            "development_only": _ANSWERS[package.dev],
            "direct": _ANSWERS[package.direct],
            "chain": " > ".join(link.name for link in chain),
        }
        for rule in rules:
            if _is_for(rule, flaw):
                yield Match(
                    rule.id,
                    package.place,
                    symbol=package.name,
                    message=_message(package, flaw, fix),
                    trace=trace,
                    # Malware runs as it is installed.
                    reachability=Reachability.REACHABLE if flaw.malicious else reachability,
                    subject=flaw.names[0],
                    facts=tuple(facts.items()),
                )


def _is_for(rule: SecurityRule, flaw: Flaw) -> bool:
    if rule.cwe == MALICIOUS_CODE:
        return flaw.malicious
    return not flaw.malicious and rule.advisory_rating in (None, flaw.rating)


def _evidence(chain: Sequence[Package], usage: Usage) -> tuple[Reachability, tuple[Step, ...]]:
    """The trace starts at the import that comes nearest to the flawed package."""
    package = chain[-1]
    steps = [
        Step(child.place, f"{parent.name} requires {_named(child)}") for parent, child in pairwise(chain)
    ]
    for depth in reversed(range(len(chain))):
        link = chain[depth]
        if place := usage.import_of(link):
            is_shown = link is package and not package.dev
            start = (
                Step(place, f"The code imports {link.name}"),
                Step(link.place, f"The project installs {_named(link)}"),
            )
            return Reachability.REACHABLE if is_shown else Reachability.INFERRED, (*start, *steps[depth:])
    start_of_chain = [Step(chain[0].place, f"The project installs {_named(chain[0])}")] if steps else []
    return Reachability.UNKNOWN, (*start_of_chain, *steps)


def _message(package: Package, flaw: Flaw, fix: str | None) -> str:
    who = _named(package) + (" (development only)" if package.dev else "")
    what = f"is malicious, says {flaw.names[0]}" if flaw.malicious else f"has {flaw.names[0]}"
    remedy = f", fixed in {fix}" if fix else "" if flaw.malicious else ", with no known fix"
    summary = " ".join(flaw.summary.split())
    return f"{who} {what}{remedy}: {summary}" if summary else f"{who} {what}{remedy}"


def _named(package: Package) -> str:
    return f"{package.name} {package.version}".rstrip()
