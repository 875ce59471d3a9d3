"""Read a target's edges and code, and report each kind of flaw once for each application."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from contract.finding import Place, Reachability, Step
from contract.outcome import Match, Outcome
from contract.rules import Rule
from contract.target import Target
from domains.security.detectors.headers.code.applications import read_code
from domains.security.detectors.headers.deployments import Deployments, Flaw
from domains.security.detectors.headers.edges.discovery import find_edges
from domains.security.purpose import Purpose, purpose_of


def analyse(target: Target, rules: Sequence[Rule]) -> Outcome:
    paths = [
        path
        for path, file in target.files.items()
        if file.role == "source" and file.digest and purpose_of(file) == Purpose.PRODUCTION
    ]
    edges = find_edges(target, paths)
    code = read_code(target, paths, set(edges.examined))
    deployments = Deployments(target, code, edges.found)
    running = {rule.id for rule in rules}
    matches = list(_matches(flaw for flaw in deployments.flaws() if flaw.rule in running))
    return Outcome(matches, [*edges.examined, *code.examined], edges.skips, sorted(set(deployments.notes)))


def _matches(flaws: Iterable[Flaw]) -> Iterator[Match]:
    grouped: dict[tuple[str, str], dict[Place, Flaw]] = defaultdict(dict)
    for flaw in flaws:
        grouped[flaw.rule, flaw.owner].setdefault(flaw.place, flaw)
    for group in grouped.values():
        first, *others = group.values()
        yield Match(
            first.rule,
            first.place,
            first.symbol,
            # The message lists what is missing, so a baseline does not excuse a further loss.
            tokens=first.message,
            message=first.message,
            trace=tuple(Step(other.place, f"Also here. {other.message}") for other in others),
            reachability=Reachability.INFERRED,
        )
