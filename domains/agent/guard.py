"""Answer one hook event: catch up with the rollout, take the event as evidence, and say what is new."""

from collections.abc import Callable, Iterator, Sequence

from contract.agents.events import START, STOP, Event
from contract.agents.sessions import session_folder
from contract.errors import ExitCode
from contract.project import Project
from contract.saving import taking_turns
from contract.scan.run import ScanResult
from domains.agent.evidence import Check, Ran, evidence_in
from domains.agent.rollout import RolloutError, open_rollout
from domains.agent.settings import AgentSettings
from domains.agent.state import FOLDER, State, load_state, save_state

MAX_TOLD = 5


def hear(event: Event, project: Project, settings: AgentSettings, scans: Sequence[ScanResult]) -> list[str]:
    folder = session_folder(event.session_id) / FOLDER
    with taking_turns(folder):
        state = load_state(folder)
        if not state.cursor.source:
            state.session, state.root, state.mode = event.session_id, str(project.root), settings.mode
        catch_up(state, event.transcript_path, settings.backfill, lambda: save_state(folder, state))
        state.began_empty |= event.name == START and not state.events and not state.cursor.source
        state.events += 1
        for evidence in evidence_in(event):
            state.ledger.witness(evidence)
        if scans and event.name != START:
            failed = any(scan.report.verdict.exit_code != ExitCode.PASSED for scan in scans)
            state.ledger.witness(Ran(Check.GATE, failed))
        if event.name == STOP:
            state.ledger.stop()
        remarks = list(_remarks(state, project, is_stop=event.name == STOP))
        save_state(folder, state)
    return [f"Reason Guard: {remark}" for remark in remarks]


def catch_up(state: State, path: str | None, backfill: int | None, checkpoint: Callable[[], None]) -> None:
    """With a checkpoint between batches, a long history gets read even if each call is timed out."""
    cursor = state.cursor
    try:
        with open_rollout(path) as rollout:
            cursor.bind(rollout, backfill, has_history=not state.began_empty)
            state.rollout, state.problem = rollout.name, "the rollout has not been read to its end"
            while True:
                for text, is_history in cursor.next_batch(rollout):
                    state.ledger.read(text, is_history=is_history)
                if not next(rollout.records(cursor.offset), None):
                    break
                checkpoint()
            state.problem = "the rollout's last line is unfinished" if cursor.offset < rollout.size else ""
    except RolloutError as error:
        state.problem = str(error)
        if cursor.source:
            cursor.note_lapse(state.problem)


def _remarks(state: State, project: Project, *, is_stop: bool) -> Iterator[str]:
    """Each finding is told once. A gap is told at every stop, lest silence be taken for a clean result."""
    if new := [entry for entry in state.ledger.findings if not entry.is_told]:
        for entry in new:
            entry.is_told = True
        yield from (f'{project.rules[entry.kind].title}: "{entry.quote}"' for entry in new[:MAX_TOLD])
        if len(new) > MAX_TOLD:
            yield f"and {len(new) - MAX_TOLD} more, which audit-gate agent status lists"
    if is_stop and state.gaps:
        yield f"coverage is reduced: {'; '.join(state.gaps)}"
