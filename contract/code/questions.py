"""Questions about a program. Whoever asks one depends on its answer, and not on how that was found."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from contract.scan.reads import UNSETTLED

if TYPE_CHECKING:
    from contract.code.program import Program

Answer = TypeVar("Answer")
Ground = Callable[["Program"], str]
"""A digest. While it stays the same, so do a question's answers, and they are not worked out again."""

QUESTIONS: dict[str, Question[Any]] = {}


@dataclass(frozen=True, eq=False)
class Question(Generic[Answer]):
    name: str
    find: Callable[..., Answer]
    ground: Ground | None
    is_local: bool
    """Whether its first argument is a file, and nothing else decides the answer."""

    def __call__(self, program: Program, *arguments: str) -> Answer:
        recorder, asked = program.target.recorder, (self.name, *arguments)
        recorder.note(asked)
        if asked in program.answers:
            known: Answer = program.answers[asked]
            return known
        outer = recorder.begin()
        try:
            answer = self.find(program, *arguments)
        finally:
            is_settled = UNSETTLED not in recorder.end(outer).reads
            if not is_settled:
                recorder.note(UNSETTLED)
        if is_settled:
            program.answers[asked] = answer
        return answer


def question(
    ground: Ground | None = None, *, is_local: bool = False
) -> Callable[[Callable[..., Answer]], Question[Answer]]:
    """Make a question of `function(program, *strings)`, whose answer is plain data that nobody alters."""

    def register(function: Callable[..., Answer]) -> Question[Answer]:
        name = f"{function.__module__}.{function.__qualname__}"
        made = QUESTIONS[name] = Question(name, function, ground, is_local)
        return made

    return register
