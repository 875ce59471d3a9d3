"""What the hook answered to each push, kept a line at a time so that a replay can be resumed."""

import json
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from contract.configuration import GapKind
from contract.datafiles import DataModel, read_text
from contract.errors import ConfigurationError
from contract.saving import save
from domains.security.benchers.valid.manifest import Manifest

MAX_LOG_BYTES = 500_000_000


class Arm(StrEnum):
    HOOK = "hook"
    HUNTER = "hunter"


class Conditions(DataModel):
    """The first line of a log. Answers that were given under other conditions do not mix."""

    version: Literal[1] = 1
    manifest: str
    tool_version: str
    installation: str = Field(description="A digest of the gate's code, rules and libraries.")
    deadline: float
    skip: tuple[str, ...]
    model: str | None


class Alert(DataModel):
    rule: str
    severity: int
    path: str
    line: int
    is_the_flaw: bool = Field(description="It is at a fix site of the case, and of the case's class.")


class Answer(DataModel):
    id: str
    status: Literal["passed", "blocked", "incomplete", "timed-out", "failed"]
    seconds: float
    alerts: tuple[Alert, ...] = ()
    gaps: tuple[str, ...] = Field(default=(), description="What the hook did not examine.")

    @property
    def was_given(self) -> bool:
        """A hook that git could not show the change to has said nothing about it."""
        saw_nothing = any(gap.startswith(GapKind.NO_BASE) for gap in self.gaps)
        return self.status not in ("timed-out", "failed") and not saw_nothing


@dataclass(frozen=True)
class Log:
    conditions: Conditions
    answers: dict[str, Answer]


def read_log(path: Path, manifest: Manifest) -> Log | None:
    if not path.exists():
        return None
    *lines, last = read_text(path, MAX_LOG_BYTES).split("\n")
    if _is_whole(last):
        lines.append(last)
    known = {push.id for push in manifest.pushes()}
    conditions, answers = None, {}
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            if conditions is None:
                conditions = Conditions.model_validate_json(line)
                if conditions.manifest != manifest.digest:
                    raise ConfigurationError(f"{path}: replays another manifest; move it away")
                continue
            answer = Answer.model_validate_json(line)
        except ValidationError as error:
            problem = error.errors()[0]["msg"]
            raise ConfigurationError(f"{path}:{number}: {problem}; remove the line, and replay") from None
        if answer.id in answers or answer.id not in known:
            fault = "a duplicate id" if answer.id in answers else "not in the manifest"
            raise ConfigurationError(f'{path}:{number}: "{answer.id}" is {fault}; remove the line')
        answers[answer.id] = answer
    return Log(conditions, answers) if conditions else None


def write_log(path: Path, log: Log) -> None:
    save(path, log.conditions.model_dump_json() + "\n" + "".join(map(_line, log.answers.values())))


def append_answer(path: Path, answer: Answer) -> None:
    with path.open("a", encoding="utf-8", newline="") as stream:
        stream.write(_line(answer))


def _line(answer: Answer) -> str:
    return json.dumps(answer.model_dump(exclude_defaults=True)) + "\n"


def _is_whole(line: str) -> bool:
    """A kill can leave half a line at the end."""
    try:
        json.loads(line)
    except ValueError:
        return False
    return True
