"""Make an outcome of the rollouts that were named, or else of scripts and the project's latest session."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from pathlib import Path

from contract.errors import UnreadableFileError
from contract.finding import Place
from contract.outcome import Match, Outcome, Skip, SkipKind
from contract.target import Target
from domains.agent.detectors.reasoning.scripts import SUFFIX, ScriptError, replay
from domains.agent.guard import catch_up
from domains.agent.ledger import Entry
from domains.agent.state import State, states_of

_REMEDY = "Name a whole rollout, as --with agent=FILE, or have sessions heard: audit-gate init reason-guard"


def audit_sessions(target: Target, rules: Collection[str]) -> Outcome:
    if named := target.requests["agent"]:
        parts = [_of_state(_read_in_full(path)) for path in named]
    else:
        parts = [_of_script(target, path) for path in target.files if path.endswith(SUFFIX)]
        parts += map(_of_state, islice(states_of(target.root), 1))
    if not parts:
        return Outcome(skips=[Skip("codex:", SkipKind.UNREADABLE, "no session has been heard", _REMEDY)])
    return Outcome(
        [match for part in parts for match in part.matches if match.rule in rules],
        [path for part in parts for path in part.examined],
        [skip for part in parts for skip in part.skips],
        [note for part in parts for note in part.notes],
    )


def _read_in_full(path: str) -> State:
    state = State(version=1, rollout=Path(path).name)
    catch_up(state, path, backfill=None, checkpoint=lambda: None)
    state.ledger.stop()
    return state


def _of_state(state: State) -> Outcome:
    # Never the path of a file, or a report could quote a line of it, private reasoning and all.
    path = f"codex:{state.rollout}"
    numbers = range(1, state.ledger.counters.summaries + 1)
    return Outcome(
        list(_matches(path, state.ledger.findings, numbers)),
        [path] if numbers else [],
        [Skip(path, SkipKind.UNREADABLE, "; ".join(state.gaps), _REMEDY)] if state.gaps else [],
        [f"{path}: {limit}" for limit in state.limits],
    )


def _of_script(target: Target, path: str) -> Outcome:
    try:
        ledger, lines = replay(target.text(path))
    except (UnreadableFileError, ScriptError) as error:
        return Outcome(skips=[Skip(path, SkipKind.UNREADABLE, str(error))])
    return Outcome(list(_matches(path, ledger.findings, lines)), [path])


def _matches(path: str, findings: Sequence[Entry], lines: Sequence[int]) -> Iterator[Match]:
    for entry in findings:
        line = lines[entry.summary - 1]
        subject = f"{entry.kind}: {entry.quote}"
        yield Match(
            entry.kind.value, Place(path, line, 1, line, 1), message=f'"{entry.quote}"', subject=subject
        )
