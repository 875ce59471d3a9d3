"""Give a worker its turn, and read what it has to say."""

import re
from collections.abc import Sequence
from pathlib import Path

import msgspec

from contract.remedy.checking import Checker
from contract.remedy.plan import Task
from contract.remedy.prompts import ask
from contract.remedy.recovery import Move, Turn

MAX_REMARKS = 10

_REMARK = re.compile(r"^(LEARNT|HAND BACK): *(\S.{0,500})", re.MULTILINE)
_INSTRUCTIONS = {
    Move.REPAIR: """
Bring about the task's outcome by editing files in the current folder. Others are at work here too.
Change nothing but the paths under "writes". Do not stage, commit, stash, reset or switch branches.
Remove the cause of each finding. Suppressing it, or editing the audit policy, fails the task.
So does deleting its function or file, unless "may_delete" is true.
Your edits must pass all of "checks". Those of earlier turns have been undone; "git show KEPT" has them.
Each pointer under "context" names its source, which outranks any excerpt or note.
""",
    Move.DIAGNOSE: """
The repairs under "turns" keep failing in one way. Do not repair: find out which cause is the true one.
The current folder is a throwaway copy with the last repair in it, so inspect, trace and test as you like.
""",
}
_REPLIES = """
Print each fact that a later turn should know on a line that starts with "LEARNT: ".
If the task needs other requirements, a weaker check, another path, or access or a decision that you lack,
stop, and give the reason on a line that starts with "HAND BACK: ".
"""


async def take_turn(checker: Checker, task: Task, move: Move, turns: Sequence[Turn], folder: Path) -> Turn:
    """A worker that crashes or hangs leaves nothing that a further turn could act on."""
    settings, root = checker.settings, checker.worktree.root
    assert settings.worker
    brief = {
        "role": move,
        "task": task.model_dump(exclude={"context"}) | {"status": "running"},
        "checks": [{"name": name, "command": command} for name, command in checker.gate_commands(task)],
        "context": [pointer.refreshed(root).model_dump(exclude_defaults=True) for pointer in task.context],
        "turns": msgspec.to_builtins(turns),
    }
    instructions = _INSTRUCTIONS[move] + _REPLIES
    names = {"AUDIT_TASK": task.id, "AUDIT_ROLE": move.value}
    finished = checker.masked(
        await ask(checker.processes, settings.worker, folder, settings.timeout, instructions, brief, **names)
    )
    remarks = _REMARK.findall(finished.output)
    boundaries = [f"the worker says: {text}" for kind, text in remarks if kind == "HAND BACK"]
    if finished.problem:
        boundaries.append(f"the worker {finished.account}")
    learnt = [text for kind, text in remarks if kind == "LEARNT"]
    return Turn(
        move=move,
        learnt=tuple(learnt[-MAX_REMARKS:]),
        boundary=next(iter(boundaries), ""),
        broke_off=bool(finished.problem),
    )
