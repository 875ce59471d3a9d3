"""Run the detectors, each apart from the others, or recall what they found last time."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

import msgspec

from contract.discovery import Detector
from contract.errors import ConfigurationError, WorkerDiedError
from contract.finding import DETERMINISTIC_BAND, Place
from contract.outcome import Match, Outcome
from contract.rules import Rule
from contract.scan.cache import content_digest, staying_connected
from contract.scan.context import Scan
from contract.scan.manifest import DetectorState
from contract.scan.masking import Mask

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Run:
    detector: str
    state: DetectorState
    reason: str = ""
    outcome: Outcome = field(default_factory=lambda: Outcome([], [], [], []))


@staying_connected()
def run_detectors(scan: Scan) -> tuple[Run, ...]:
    """The outcomes hold no source text and no secret."""
    uncached: dict[str, str] = {}
    detectors = [detector for detector in scan.project.detectors.values() if not detector.needs_model]
    started = {each: attempt(each, partial(_start, scan, uncached)) for each in sorted(detectors, key=_turn)}
    runs = [run if isinstance(run := started[each], Run) else attempt(each, run) for each in detectors]
    mask = Mask(scan.target, secret_places(runs, scan.project.rules))
    runs = [replace(run, outcome=_masked(run.outcome, scan.project.rules, mask)) for run in runs]
    # What could not be read may be readable next time, with no change that the key would show.
    complete = (run for run in runs if not any(skip.kind.is_gap for skip in run.outcome.skips))
    scan.target.cache.put_many(
        {
            uncached[run.detector]: msgspec.msgpack.encode(run.outcome)
            for run in complete
            if run.detector in uncached
        }
    )
    return tuple(runs)


def secret_places(runs: Iterable[Run], rules: Mapping[str, Rule]) -> Iterator[Place]:
    return places_of(match for run in runs for match in run.outcome.matches if rules[match.rule].masks)


def places_of(secrets: Iterable[Match]) -> Iterator[Place]:
    """The trace of a secret marks further secrets."""
    for match in secrets:
        yield from (match.place, *(step.place for step in match.trace))


def attempt(detector: Detector, work: Callable[[Detector], Result]) -> Result | Run:
    """A crash costs only this detector's results."""
    try:
        return work(detector)
    except ConfigurationError:
        raise
    except (Exception, SystemExit) as error:
        if os.environ.get("AUDIT_DEBUG"):
            raise
        return Run(detector.name, DetectorState.FAILED, _describe(error))


def standing_down(scan: Scan, detector: Detector) -> Run | None:
    """The run of a detector that is turned off, or has nothing to do."""
    if reason := _reason_to_skip(scan, detector):
        return Run(detector.name, DetectorState.SKIPPED, reason)
    if not scan.project.running_rules(detector):
        return Run(detector.name, DetectorState.IDLE, "all its rules are disabled")
    if detector.name in scan.untouched:
        return Run(detector.name, DetectorState.IDLE, "the change touches nothing for it")
    if not detector.hooks.applies_to(
        target=scan.target, settings=scan.project.configuration.of(detector.domain)
    ):
        return Run(detector.name, DetectorState.IDLE, "nothing here for it")
    return None


def _turn(detector: Detector) -> tuple[bool, bool]:
    """Work that is set aside starts first, and what fills every core last, so the rest leaves none idle."""
    return not detector.claims.works_aside, bool(detector.claims.languages)


def _start(scan: Scan, uncached: dict[str, str], detector: Detector) -> Run | Callable[[Detector], Run]:
    """The run, or what finishes it. A fresh outcome that may be cached leaves its key in `uncached`."""
    if run := standing_down(scan, detector):
        return run
    rules, settings = scan.project.running_rules(detector), scan.project.configuration.of(detector.domain)
    key = _cache_key(scan, detector, rules)
    if stored := scan.target.cache.get_many([key]):
        return Run(
            detector.name, DetectorState.RAN, outcome=msgspec.msgpack.decode(stored[key], type=Outcome)
        )
    checked = detector.hooks.check(target=scan.target, rules=rules, settings=settings)

    def finish(detector: Detector) -> Run:
        outcome = _admit(checked() if callable(checked) else checked, rules)
        # What is examined on request lies partly outside the tree, where no digest follows it.
        if detector.claims.band == DETERMINISTIC_BAND and not scan.is_requested(detector.name):
            uncached[detector.name] = key
        return Run(detector.name, DetectorState.RAN, outcome=outcome)

    return finish if callable(checked) else finish(detector)


def _reason_to_skip(scan: Scan, detector: Detector) -> str | None:
    if detector.name in scan.options.skip:
        return "--skip"
    if scan.options.only:
        return None if detector.name in scan.options.only else "--only"
    configuration = scan.project.configuration
    return (
        f"skip in {configuration.source.path.name}" if detector.name in configuration.settings.skip else None
    )


def _cache_key(scan: Scan, detector: Detector, rules: Sequence[Rule]) -> str:
    configuration = scan.project.configuration
    # The outcome is stored with the secrets masked that any detector found.
    masking = [
        rule.id
        for other in scan.project.detectors.values()
        for rule in scan.project.running_rules(other)
        if rule.masks and not _reason_to_skip(scan, other)
    ]
    settings = configuration.of(detector.domain)
    inputs = [
        masking,
        detector.hooks.outside_inputs(target=scan.target, settings=settings),
        scan.inventory.digest,
        configuration.digest(detector.domain),
        *(rule.model_dump_json() for rule in rules),
    ]
    return f"outcome:{detector.name}:{content_digest(msgspec.json.encode(inputs))}"


def _admit(outcome: Outcome, rules: Sequence[Rule]) -> Outcome:
    """Check the outcome while a fault in it still costs only this detector, and drop the tokens' text."""
    known = {rule.id for rule in rules}
    for match in outcome.matches:
        if match.rule not in known:
            raise ValueError(f'it matched "{match.rule}", which is not among the rules it was given')
        if not 0 <= match.confidence <= 1:
            raise ValueError(f'it matched "{match.rule}" with a confidence of {match.confidence}')
    matches = [replace(match, tokens=content_digest(match.tokens.encode())) for match in outcome.matches]
    plain = Outcome(matches, list(outcome.examined), list(outcome.skips), list(outcome.notes))
    return msgspec.msgpack.decode(msgspec.msgpack.encode(plain), type=Outcome)


def _masked(outcome: Outcome, rules: Mapping[str, Rule], mask: Mask) -> Outcome:
    matches = (
        _without_secret(match, mask) if rules[match.rule].masks else match for match in outcome.matches
    )
    return replace(outcome, matches=[mask.hide_in(match) for match in matches])


def _without_secret(match: Match, mask: Mask) -> Match:
    """A weak password could be guessed from a hash of it, so its id comes from the masked line."""
    line = mask.line(match.place.path, match.place.line) or ""
    words = "".join(character for character in line if character.isalnum())
    return replace(match, tokens=content_digest(words.encode()))


def _describe(error: BaseException) -> str:
    if isinstance(error, WorkerDiedError):
        return str(error)
    return f"{type(error).__name__}: {error!s:.200}".removesuffix(": ")
