"""Have coding agents call the gate, beside the hooks and servers that they already have."""

import json
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from contract.agents.events import AFTER_TOOL, EDITING_TOOLS, START, STOP
from contract.errors import ConfigurationError, installing_extra
from contract.setup.plan import Plan, Step

CLAUDE_CODE, CODEX = ".claude/settings.json", ".codex/hooks.json"
EVERY = ""
COMMAND = "audit-gate hook"
# Enough for the first scan of a large project.
SECONDS_TO_WAIT = 300

_EVENTS = {START: EVERY, AFTER_TOOL: "|".join(EDITING_TOOLS), STOP: EVERY}


def call_hook_on(plan: Plan, file: str, matchers: Mapping[str, str]) -> None:
    """Have the agent that reads `file` call the hook once on each of these events, for the tools matched."""
    with _editing(plan, plan.project.root / file) as settings:
        for event, matcher in matchers.items():
            groups = settings.setdefault("hooks", {}).setdefault(event, [])
            ours = [group for group in groups if any(map(_is_ours, group.get("hooks", ())))]
            if not ours:
                hook = {"type": "command", "command": COMMAND, "timeout": SECONDS_TO_WAIT}
                groups.append(({"matcher": matcher} if matcher else {}) | {"hooks": [hook]})
            elif matcher == EVERY and len(ours[0]["hooks"]) == 1:
                ours[0].pop("matcher", None)
            elif matcher == EVERY and ours[0].get("matcher"):
                # The other hooks of the group keep their matcher.
                groups.append({"hooks": [hook for hook in ours[0]["hooks"] if _is_ours(hook)]})
                ours[0]["hooks"] = [hook for hook in ours[0]["hooks"] if not _is_ours(hook)]


def ask_of_codex(plan: Plan, domain: str) -> None:
    """Have a domain that runs on request hear of every tool that Codex uses."""
    call_hook_on(plan, CODEX, dict.fromkeys(_EVENTS, EVERY))
    with _editing(plan, plan.project.root / CODEX) as settings:
        groups = (group for event in _EVENTS for group in settings["hooks"][event])
        for hook in (hook for group in groups for hook in group.get("hooks", ()) if _is_ours(hook)):
            if f"--with {domain}" not in hook["command"]:
                hook["command"] = hook["command"].replace(COMMAND, f"{COMMAND} --with {domain}")
    _codex(plan)


def _is_ours(hook: Mapping[str, Any]) -> bool:
    return COMMAND in hook.get("command", "")


def _claude_code(plan: Plan) -> None:
    call_hook_on(plan, CLAUDE_CODE, _EVENTS)


def _codex(plan: Plan) -> None:
    call_hook_on(plan, CODEX, _EVENTS)
    if plan.project.root / CODEX in plan.edits:
        plan.notes.append("Codex runs a new hook only once you trust it, under /hooks.")


def _mcp(plan: Plan) -> None:
    with _editing(plan, plan.project.root / ".mcp.json") as settings:
        server = {"command": "audit-gate", "args": ["mcp"]}
        settings.setdefault("mcpServers", {}).setdefault("audit-gate", server)
    if not find_spec("mcp"):
        plan.notes.append(f"The MCP server is an extra; {installing_extra('mcp')}")


@contextmanager
def _editing(plan: Plan, path: Path) -> Iterator[Any]:
    text = plan.read(path) or ""
    try:
        before, settings = (json.loads(text.strip() or "{}") for _ in range(2))
    except (ValueError, RecursionError) as error:
        raise ConfigurationError(f"{path}: not valid JSON: {error}; mend the syntax there") from None
    try:
        yield settings
    except (AttributeError, TypeError):
        raise ConfigurationError(f"{path}: not laid out as the agent documents it; mend it") from None
    if settings != before:
        indent = re.search(r"^[ \t]+", text, re.MULTILINE)
        plan.write(path, json.dumps(settings, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n")
        if not shutil.which("audit-gate"):
            plan.notes.append("Agents look for audit-gate on the PATH, and it is not there: add it.")


def _has(plan: Plan, *names: str) -> bool:
    return any(os.path.lexists(plan.project.root / name) for name in names)


STEPS = (
    Step("claude", "Check Claude Code's work", _claude_code, lambda plan: _has(plan, ".claude", "CLAUDE.md")),
    Step("codex", "Check Codex's work", _codex, lambda plan: _has(plan, ".codex")),
    Step("mcp", "Offer the MCP server in .mcp.json", _mcp, lambda plan: _has(plan, ".mcp.json")),
)
