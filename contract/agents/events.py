"""The hook protocol that Claude Code and Codex share: an event on stdin, and an answer on stdout."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from contract.errors import ConfigurationError

START, AFTER_TOOL, STOP = "SessionStart", "PostToolUse", "Stop"
EDITING_TOOLS = ("Edit", "Write", "MultiEdit", "NotebookEdit", "apply_patch")


class Event(msgspec.Struct, frozen=True):
    """What a tool was given and gave back is private to the session: store none of it."""

    name: str = msgspec.field(name="hook_event_name")
    session_id: str = ""
    cwd: str = "."
    transcript_path: str | None = None
    tool_name: str = ""
    tool_use_id: str = ""
    tool_input: Any = None
    tool_response: Any = None
    stop_hook_active: bool = False
    """Whether a hook has already kept the agent from stopping."""
    last_assistant_message: str | None = None

    @property
    def is_edit(self) -> bool:
        return self.name == AFTER_TOOL and self.tool_name in ("", *EDITING_TOOLS)

    @property
    def edited_file(self) -> Path | None:
        path = self.tool_input.get("file_path") if isinstance(self.tool_input, dict) else None
        return Path(self.cwd, path) if isinstance(path, str) and "\0" not in path else None


def read_event(text: str) -> Event:
    import json

    try:
        # Not msgspec's parser: it refuses half a surrogate pair, which a tool's cut-off output can hold.
        return msgspec.convert(json.loads(text), Event)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise ConfigurationError(f"stdin is no hook event: {error}; let a coding agent call this") from None


@dataclass
class Answer:
    for_agent: list[str] = field(default_factory=list)
    for_user: list[str] = field(default_factory=list)
    blocks: bool = False

    def as_reply_to(self, event: Event) -> dict[str, object]:
        reply: dict[str, object] = {}
        text = "\n\n".join(self.for_agent)
        if self.blocks:
            reply |= {"decision": "block", "reason": text}
        elif text:
            reply["hookSpecificOutput"] = {"hookEventName": event.name, "additionalContext": text}
        if self.for_user:
            reply["systemMessage"] = "\n\n".join(self.for_user)
        return reply
