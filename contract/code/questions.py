"""Questions about a program as a whole. Asking one is recorded, so that it can be asked again later."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from contract.code.program import Program

Answer = TypeVar("Answer")
Ground = Callable[["Program"], str]

QUESTIONS: dict[str, Question[Any]] = {}


@dataclass(frozen=True, eq=False)
class Question(Generic[Answer]):
    name: str
    answer: Callable[..., Answer]
    ground: Ground | None
    """While this digest stays the same, so do the answers, and they are not worked out again."""

    def __call__(self, program: Program, *arguments: str) -> Answer:
        return program.target.reads.ask(self.name, arguments, self.answer, program)


def question(ground: Ground | None = None) -> Callable[[Callable[..., Answer]], Question[Answer]]:
    """Make a question of `function(program, *strings)`, whose answer is plain data that nobody alters."""

    def register(function: Callable[..., Answer]) -> Question[Answer]:
        name = f"{function.__module__}.{function.__qualname__}"
        made = QUESTIONS[name] = Question(name, function, ground)
        return made

    return register
