"""Propose, validate, measure, and keep or revert: round after round."""

from collections.abc import Callable, Iterable
from typing import Literal

from contract.bench.suite import Suite
from contract.datafiles import DataModel
from contract.dates import today
from contract.errors import ConfigurationError
from contract.scan.options import Options
from domains.security.benchers.evolve.acceptance import Seen, Standing, judge
from domains.security.benchers.evolve.edits import Edit, Proposal, apply
from domains.security.benchers.evolve.journal import Journal, Outcome, Round
from domains.security.benchers.evolve.measurement import Measurement, NotMeasuredError, measure_under
from domains.security.benchers.evolve.signals import Nomination, Signals, gather
from domains.security.benchers.evolve.store import Store
from domains.security.benchers.evolve.validator import violations

Proposer = Callable[[Measurement, Signals, Journal], Proposal]


class Evolution(DataModel):
    version: Literal[1] = 1
    before: Standing
    after: Standing
    rounds: tuple[Round, ...]
    nominations: tuple[Nomination, ...]


def evolve(
    suite: Suite, options: Options, store: Store, proposer: Proposer, name: str, limit: int
) -> Evolution:
    first = current = measure_under(store.ledger, suite, options)
    earlier_signals = store.signals()
    rounds: list[Round] = []
    while len(rounds) < limit:
        proposal = proposer(current, gather(current, earlier_signals), store.journal)
        if not proposal.edits:
            break
        entry, current = _try(
            proposal, _new_round(store, name, proposal.edits), current, suite, options, store
        )
        rounds.append(entry)
    signals = gather(current, earlier_signals)
    store.write_signals(signals)
    return Evolution(
        before=Seen(first, first).standing,
        after=Seen(current, first).standing,
        rounds=tuple(rounds),
        nominations=signals.nominations,
    )


def undo(store: Store, number: int, target: str | None) -> Round:
    """Not measured: it is a person's word."""
    entry = next((one for one in store.journal.rounds if one.number == number), None)
    if entry is None or entry.outcome != Outcome.KEPT:
        raise ConfigurationError(f"no round {number} was kept; list the rounds: audit-bench evolve journal")
    reversals = []
    for edit, replaced in zip(entry.edits, entry.replaced, strict=True):
        if target in (None, edit.target, edit.field):
            if store.value_for(edit) != edit.value:
                raise ConfigurationError(f"{edit}: the ledger has changed this since round {number}")
            reversals.append(edit.model_copy(update={"value": replaced, "reason": "undone", "retry": ""}))
    if not reversals:
        raise ConfigurationError(f'round {number} did not edit "{target}"')
    return store.keep(_new_round(store, "undo", reversals).model_copy(update={"undoes": number}))


def _new_round(store: Store, proposer: str, edits: Iterable[Edit]) -> Round:
    number = store.journal.next_number
    return Round(number=number, date=today(), proposer=proposer, edits=tuple(edits), outcome=Outcome.KEPT)


def _try(
    proposal: Proposal, entry: Round, current: Measurement, suite: Suite, options: Options, store: Store
) -> tuple[Round, Measurement]:
    """The round as journalled, and the measurement that holds after it."""

    def reject(objections: Iterable[str]) -> tuple[Round, Measurement]:
        refusal = {"outcome": Outcome.REJECTED, "objections": tuple(objections)}
        return store.note(entry.model_copy(update=refusal)), current

    if objections := [*violations(proposal, current.project), *store.journal.repeats(proposal.edits)]:
        return reject(objections)
    ledger = apply(store.ledger, proposal.edits)
    if all(store.value_for(edit) == edit.value for edit in proposal.edits):
        return reject(["the ledger says this already"])
    try:
        trial = measure_under(ledger, suite, options)
    except NotMeasuredError as error:
        return reject([f"the smoke test failed: {error}"])
    judgement = judge(proposal, current, trial)
    entry = Round.model_validate(dict(entry) | vars(judgement))
    if judgement.objections:
        return store.note(entry.model_copy(update={"outcome": Outcome.REVERTED})), current
    return store.keep(entry), trial
