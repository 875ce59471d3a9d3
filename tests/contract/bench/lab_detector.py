"""A detector that can be made good or bad by its rules. The tests copy it into a domain of their own."""

import re
from collections import Counter

from contract.finding import Place, Reachability, Step
from contract.hooks import Claims, hookimpl
from contract.outcome import Match, Outcome

BAND = 3
ROLLS = 3

rolls_so_far = Counter()


@hookimpl
def claims():
    return Claims(band=BAND, languages=("python",))


@hookimpl
def applies_to():
    return True


@hookimpl
def check(target, rules):
    paths = [path for path, file in target.files.items() if file.language == "python"]
    roll = rolls_so_far[target.root] % ROLLS
    rolls_so_far[target.root] += 1
    running = [rule for rule in rules if roll in rule.pattern.get("rolls", range(ROLLS))]
    return Outcome(
        [match for rule in running for path in paths for match in search(target, rule, path)], paths
    )


def search(target, rule, path):
    text, pattern = target.text(path), rule.pattern
    if pattern.get("crash"):
        raise RuntimeError("it broke")
    if re.search(pattern.get("unless", "(?!)"), text):
        return
    is_doubtful = re.search(pattern.get("doubt", "(?!)"), text)
    is_reachable = re.search(pattern.get("reachable", "(?!)"), text)
    for found in re.finditer(pattern["regex"], text):
        line = text.count("\n", 0, found.start()) + 1 + pattern.get("shift", 0)
        source = pattern.get("source")
        yield Match(
            rule.id,
            Place(path, line, 1, line, 80),
            trace=(Step(Place(path, source, 1, source, 80), "input"),) if source else (),
            confidence=0.5 if is_doubtful else 1,
            reachability=Reachability.REACHABLE if is_reachable else Reachability.UNKNOWN,
        )
