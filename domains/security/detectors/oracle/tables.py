"""What is known of an application's tables: their fields, and so whose their records are."""

from __future__ import annotations

import contextlib
import functools
import re
from collections import defaultdict

from contract.code.program import Program
from contract.errors import UnreadableFileError
from domains.security.surface.routes import Route
from domains.security.surface.trace import Operation
from domains.security.surface.vocabulary import spelt

_PRISMA_MODEL = re.compile(r"^model[ \t]+(\w+)[ \t]*\{([^}]*)", re.MULTILINE)
_PRISMA_FIELD = re.compile(r"^[ \t]*(\w+)", re.MULTILINE)


def table_of(operation: Operation) -> str:
    """One name for a model, its table and its repository."""
    return spelt(operation.subject).removesuffix("_entity").removesuffix("s")


class Tables:
    def __init__(self, program: Program, routes: list[Route]) -> None:
        self._program = program
        self._traces = list(dict.fromkeys(route.trace for route in routes))
        self._of_word = routes[0].vocabulary.of_word

    def field(self, operation: Operation, sort: str) -> str | None:
        """A field of this sort, such as `owner`, in the table that an operation works on."""
        names = self._fields[table_of(operation)] if operation.subject else ()
        return min((name for name in names if sort in self._of_word(name)), default=None)

    def holds_accounts(self, operation: Operation) -> bool:
        return "account" in self._of_word(operation.subject) or bool(self.field(operation, "password"))

    @functools.cached_property
    def _fields(self) -> dict[str, set[str]]:
        """From the models' declarations, and from what any route was seen to do with a table."""
        fields: dict[str, set[str]] = defaultdict(set)
        for trace in self._traces:
            for operation in trace.operations:
                seen = [column.name for column in (*operation.keys, *operation.values)]
                fields[table_of(operation)].update(
                    seen, operation.fields_read, operation.model.fields if operation.model else ()
                )
        self._program.note_all(r"\.prisma$")
        for path in self._program.target.files:
            if path.endswith(".prisma"):
                with contextlib.suppress(UnreadableFileError):
                    for name, body in _PRISMA_MODEL.findall(self._program.target.text(path)):
                        fields[spelt(name).removesuffix("s")].update(map(spelt, _PRISMA_FIELD.findall(body)))
        return fields
