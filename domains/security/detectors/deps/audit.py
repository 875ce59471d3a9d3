"""Check every lockfile against the advisories, and say what could not be checked."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from contract.dates import today
from contract.outcome import Match, Outcome, Skip, SkipKind
from contract.target import Target
from contract.wording import count
from domains.security.detectors.deps.advisories.database import Database, NoDataError
from domains.security.detectors.deps.advisories.freshness import describe
from domains.security.detectors.deps.advisories.stock import open_stock
from domains.security.detectors.deps.ecosystems import Ecosystem
from domains.security.detectors.deps.exceptions import Exceptions
from domains.security.detectors.deps.exposures import Exposure, find_exposures
from domains.security.detectors.deps.lockfiles.graph import Lockfile, Unchecked
from domains.security.detectors.deps.lockfiles.reading import Dependencies, read_dependencies
from domains.security.detectors.deps.matches import describe_exposure
from domains.security.detectors.deps.usage import Usage
from domains.security.rules import SecurityRule
from domains.security.settings import DependencySettings

NO_DATA_REMEDY = "Run: audit-gate advisories update. Or go without the check: --skip deps"


def audit(target: Target, rules: Sequence[SecurityRule], settings: DependencySettings) -> Outcome:
    dependencies = read_dependencies(target)
    exposures, searched = _search(target, dependencies)
    exceptions = Exceptions(settings.exceptions, today())
    usage = Usage(target, dependencies)
    matches: list[Match] = []
    left_out = 0
    for exposure in exposures:
        ecosystem, package = exposure.ecosystem, exposure.package
        flaws = [flaw for flaw in exposure.flaws if not exceptions.excuse(ecosystem, package.name, flaw)]
        wanted = [flaw for flaw in flaws if settings.development or not package.dev or flaw.malicious]
        left_out += len(flaws) - len(wanted)
        if wanted:
            matches += describe_exposure(replace(exposure, flaws=wanted), rules, usage)
    notes = list(searched.notes)
    if left_out:
        notes.append(f"The configuration leaves out {count(left_out, 'flaw')} of development-only packages.")
    notes += exceptions.notes(saw_everything=not any(skip.kind.is_gap for skip in searched.skips))
    return Outcome(matches, searched.examined, searched.skips, notes)


def _search(target: Target, dependencies: Dependencies) -> tuple[list[Exposure], Outcome]:
    """The packages that have advisories, and the account of what was looked up."""
    exposures: list[Exposure] = []
    examined, skips, notes = [], list(dependencies.skips), []
    with open_stock(target) as folder:
        for ecosystem, lockfiles in _by_ecosystem(dependencies).items():
            database, advisories = Database(folder, ecosystem), {}
            packages = (package for lockfile in lockfiles.values() for package in lockfile.packages)
            try:
                if names := {ecosystem.normalise(package.name) for package in packages}:
                    advisories = database.advisories(names)
                    notes.append(describe(ecosystem, database.edition(), today()))
            except NoDataError as error:
                skips += [Skip(path, SkipKind.UNREADABLE, str(error), NO_DATA_REMEDY) for path in lockfiles]
                continue
            for path, lockfile in lockfiles.items():
                exposures += find_exposures(ecosystem, lockfile, advisories)
                examined.append(path)
                if omissions := [*_unchecked(lockfile, lockfiles, ecosystem), *lockfile.omissions]:
                    skips.append(Skip(path, SkipKind.NOT_CHECKED, "; ".join(omissions)))
    return exposures, Outcome([], examined, skips, notes)


def _by_ecosystem(dependencies: Dependencies) -> dict[Ecosystem, dict[str, Lockfile]]:
    grouped: dict[Ecosystem, dict[str, Lockfile]] = defaultdict(dict)
    for path, lockfile in dependencies.lockfiles.items():
        grouped[dependencies.ecosystems[path]][path] = lockfile
    return grouped


def _unchecked(lockfile: Lockfile, others: Mapping[str, Lockfile], ecosystem: Ecosystem) -> Iterator[str]:
    """A requirement that an included file pins, as constraints do, is checked there."""
    included = (package for path in lockfile.includes if path in others for package in others[path].packages)
    pinned = {ecosystem.normalise(package.name) for package in included if not package.unchecked}
    names = defaultdict(set)
    for package in lockfile.packages:
        is_pinned_there = (
            package.unchecked == Unchecked.UNPINNED and ecosystem.normalise(package.name) in pinned
        )
        if package.unchecked and not is_pinned_there:
            names[package.unchecked].add(package.name)
    for reason, group in sorted(names.items()):
        yield f"{count(len(group), 'package')} {reason} ({', '.join(sorted(group))})"
