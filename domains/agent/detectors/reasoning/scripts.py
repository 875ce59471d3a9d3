"""Replay a scripted session: a cell's short way to write summaries and the hook events between them."""

from domains.agent.evidence import Edited, evidence_of_command, has_failed
from domains.agent.ledger import Ledger

SUFFIX = ".agent-session"


class ScriptError(Exception):
    """The message is the reason alone."""


def replay(script: str) -> tuple[Ledger, list[int]]:
    """The ledger at the end, and the line of each summary."""
    ledger, lines = Ledger(), []
    for number, line in enumerate(script.split("\n"), 1):
        match line.split(maxsplit=1):
            case ["say", summary]:
                ledger.read(summary.replace("\\n", "\n"))
                lines.append(number)
            case ["edit", path]:
                ledger.witness(Edited((path.strip(),)))
            case ["run", call]:
                command, _, output = call.partition(" => ")
                for evidence in evidence_of_command(command, failed=has_failed(output)):
                    ledger.witness(evidence)
            case [_, *_]:
                raise ScriptError(f'line {number} is none of "say TEXT", "edit PATH" and "run COMMAND"')
    ledger.stop()
    return ledger, lines
