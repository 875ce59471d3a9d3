"""Choose the positives that may count, and draw ordinary commits to go with them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from contract.datafiles import read_text
from contract.errors import ConfigurationError
from contract.scan.cache import content_digest
from domains.security.benchers.valid.addresses import normalise, short_name
from domains.security.benchers.valid.catalog import Catalog, Dropped
from domains.security.benchers.valid.clones import Clone, Clones
from domains.security.benchers.valid.manifest import Manifest, Positive
from domains.security.benchers.valid.sites import is_source
from domains.security.benchers.valid.verification import Standing, Verification

MIN_NEGATIVES = 20
SHIPPED_TUNED_ON = Path(__file__).with_name("tuned-on.txt")


def read_tuned_on(path: Path) -> Iterator[str]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if address := line.partition("#")[0].strip():
            try:
                yield normalise(address)
            except ConfigurationError as error:
                raise ConfigurationError(f"{path}:{number}: {error}") from None


def assemble(
    catalog: Catalog,
    verification: Verification,
    clones: Clones,
    tuned_on: Collection[str],
    *,
    ratio: int,
    seed: int,
) -> Manifest:
    # The host is left out of the comparison, since a mirror elsewhere holds the same code.
    used_names = set(map(short_name, tuned_on))
    used_roots = {root for used in tuned_on if (clone := clones.find(used)) for root in clone.roots()}
    dropped: dict[str, str] = {}
    candidates = defaultdict(list)
    for case in catalog.cases:
        checks = verification.of(case)
        if short_name(case.repository) in used_names:
            dropped[case.id] = "its repository was used for tuning"
        elif used_roots and used_roots & clones.need(case.repository).roots():
            dropped[case.id] = "its repository shares its history with one that was used for tuning"
        elif checks.standing == Standing.REJECTED:
            dropped[case.id] = "a check rejected it"
        else:
            candidates[case.repository].append(Positive(case=case, checks=checks))
    positives, negatives = [], {}
    for repository, own in sorted(candidates.items()):
        fixes = [positive.case.fix for positive in own]
        ordinary = set(_source_commits(clones.need(repository), fixes, catalog.fixes))
        kept = own[: len(ordinary) // ratio]
        for positive in own[len(kept) :]:
            dropped[positive.case.id] = f"its repository has only {len(ordinary)} ordinary commits"
        if kept:
            positives += kept
            shuffled = sorted(ordinary, key=lambda commit: content_digest(f"{seed} {commit}".encode()))
            negatives[repository] = tuple(shuffled[: ratio * len(kept)])
    return Manifest(
        seed=seed,
        tuned_on=tuple(sorted(set(tuned_on))),
        positives=tuple(positives),
        negatives=negatives,
        dropped=tuple(Dropped(id=name, reason=reason) for name, reason in sorted(dropped.items())),
    ).frozen()


def _source_commits(clone: Clone, tips: Collection[str], fixes: Collection[str]) -> Iterator[str]:
    """Those with one parent that change source. One that changes only docs would pass for free."""
    excluded = set(fixes)
    for fix in tips:
        # If the fix is a merge, it is also each commit that it merges.
        excluded.update(clone.git.run("rev-list", f"{fix}^..{fix}").split())
    options = ("-z", "--min-parents=1", "--max-parents=1", "--no-renames", "--name-only", "--format=/%H")
    commit = ""
    for word in clone.git.run("log", *options, *filter(None, [clone.head]), *tips, "--").split("\0"):
        # No path starts with a slash.
        if word.startswith("/"):
            commit = word[1:]
        elif commit not in excluded and is_source(word.removeprefix("\n")):
            yield commit
