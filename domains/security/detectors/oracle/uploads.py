"""Find uploads that are stored under the client's own file name with no look at their type."""

from __future__ import annotations

from collections.abc import Iterator

from domains.security.detectors.oracle.flaw import Flaw
from domains.security.detectors.oracle.habits import Habits
from domains.security.surface.checks import Proof, proves
from domains.security.surface.trace import Action


def judge(habits: Habits) -> Iterator[Flaw]:
    for route in habits.routes:
        marks = {**habits.marks, **route.trace.marks}
        if "checks-file" in marks:
            continue
        message = f"{route.label} stores an upload of any type, with the extension that the client chose."
        for operation in route.trace.operations:
            is_named_by_client = any(
                origin.channel == "file" and "file-name" in habits.of_word(origin.name)
                for origin in operation.key_origins
            )
            if (
                operation.action is Action.WRITE_FILE
                and is_named_by_client
                and not proves(operation.proved, Proof.FILE_TYPE)
            ):
                yield Flaw("unchecked-upload", route, operation.site, message)
        if (
            not proves(route.trace.proved, Proof.FILE_TYPE)
            and "takes-files" in marks
            and "keeps-file-names" in marks
        ):
            evidence = [(marks["keeps-file-names"], "uploads are stored by this")]
            yield Flaw("unchecked-upload", route, marks["takes-files"], message, evidence, 0.8)
