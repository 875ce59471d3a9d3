"""Reduce a hook event to evidence: which check ran and whether it failed, or that code was edited."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from contract.agents.events import AFTER_TOOL, Event
from domains.agent.shell import simple_commands, without_launchers

MAX_COMMAND_LENGTH = 20_000
OUTPUT_EDGE = 4_000


class Check(StrEnum):
    TESTS = "tests"
    LINT = "lint"
    TYPES = "types"
    BUILD = "build"
    GATE = "gate"
    TRIAL = "trial"
    """Any run that could show the work to behave."""


@dataclass(frozen=True, slots=True)
class Ran:
    check: Check
    failed: bool


@dataclass(frozen=True, slots=True)
class Edited:
    paths: tuple[str, ...]

    @property
    def is_of_code(self) -> bool:
        return not self.paths or not all(path.endswith((".md", ".rst", ".txt")) for path in self.paths)


Evidence = Ran | Edited

_RUNNERS = "npm|pnpm|yarn|bun|deno|make|just|task|cargo|go|dotnet|mvnw?|gradlew?|mix|rake|swift|bazel"
_TASK = rf"(?:{_RUNNERS})\b.*?[ :]"
_COMMANDS = {
    Check.TESTS: rf"""pytest|unittest|tox|nox|jest|vitest|mocha|rspec|phpunit|ctest|playwright\ test
        |manage\.py\ test|node\ --test|(?:run[_-]?)?tests?\.(?:sh|py)
        |{_TASK}(?:tests?|nextest|verify|spec)""",
    Check.LINT: rf"""ruff|flake8|pylint|eslint|biome|rubocop|golangci-lint|shellcheck|black|prettier
        |pre-commit|{_TASK}(?:lint|clippy|vet|fmt|format)""",
    Check.TYPES: rf"mypy|pyright|tsc|ty\ check|cargo\ check|{_TASK}(?:type-?check|types|build)",
    Check.BUILD: rf"""tsc|gcc|clang|javac|cmake|ninja|webpack|make$|(?:vite|next|docker|uv)\ build|build$
        |{_TASK}(?:build|compile|package|test)|cargo\ check""",
    Check.GATE: r"audit-gate\ scan",
}
_PROGRAM = re.compile(rf"(?:python[\d.]*|node|ruby|php|java|curl|\S+\.(?:py|sh|js)|{_TASK}(?:run|start))\b")
_PATTERNS = {check: re.compile(rf"(?:{text})(?![\w-])", re.VERBOSE) for check, text in _COMMANDS.items()}
_RUNS_NOTHING = re.compile(r" (?:--help|--version|--collect-only|--co|--dry-run|--no-run|install|add)(?= |$)")
_EDITS_IN_PLACE = re.compile(r"(?:sed|perl) (?:\S+ )*?-\w*i|apply_patch|patch |git apply")
_PATCHED_FILE = re.compile(r"^\*\*\* (?:Add|Update|Delete) File: (.+)$", re.MULTILINE)
_FAILURE = re.compile(
    r"(?i:exit(?:ed with)? code:? -?[1-9])|\b[1-9]\d* (?:failed|failing|failures?|errors?)\b"
    r"|^(?:FAIL(?:ED)?|BLOCKED|INCOMPLETE)\b|^Traceback |^error(?:\[\w+\])?:|\berror TS\d|BUILD FAIL"
    r"|no tests ran|command not found",
    re.MULTILINE,
)


def evidence_in(event: Event) -> Iterator[Evidence]:
    if event.name != AFTER_TOOL:
        return
    command = _command(event.tool_input)
    if event.is_edit:
        yield Edited(
            (event.edited_file.name,) if event.edited_file else tuple(_PATCHED_FILE.findall(command))
        )
    else:
        yield from evidence_of_command(command, failed=has_failed(event.tool_response))


def evidence_of_command(command: str, *, failed: bool) -> Iterator[Evidence]:
    """Only a program that is run counts: one that is named to `echo` or `grep` does not."""
    for words in simple_commands(command[:MAX_COMMAND_LENGTH]):
        text = without_launchers(" ".join(words))
        if _EDITS_IN_PLACE.match(text):
            yield Edited(())
        elif not _RUNS_NOTHING.search(text):
            checks = [check for check, pattern in _PATTERNS.items() if pattern.match(text)]
            if Check.TESTS in checks or (not checks and _PROGRAM.match(text)):
                checks.append(Check.TRIAL)
            yield from (Ran(check, failed) for check in checks)


def has_failed(response: object) -> bool:
    """The output counts as well as the exit code, which a pipe hides and Codex does not always send."""
    if isinstance(response, str):
        return bool(_FAILURE.search(f"{response[:OUTPUT_EDGE]}\n{response[-OUTPUT_EDGE:]}"))
    if isinstance(response, dict):
        return response.get("exit_code") not in (None, 0) or any(map(has_failed, response.values()))
    return isinstance(response, list) and any(map(has_failed, response))


def _command(given: object) -> str:
    if isinstance(given, dict):
        given = given.get("command") or given.get("cmd") or given.get("input")
    if isinstance(given, list):
        return shlex.join(map(str, given))
    return given if isinstance(given, str) else ""
