"""Read what a model or a person needs to judge a case, with its secrets masked."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import unified_diff
from itertools import islice

from contract.changes.revisions import Change
from contract.changes.sides import scan_change
from contract.errors import ConfigurationError
from contract.scan.options import Options
from contract.scan.run import ScanResult
from domains.security.benchers.valid.catalog import Case
from domains.security.benchers.valid.clones import Clone
from domains.security.benchers.valid.sites import Excerpt, edited_sources, is_source

CONTEXT_LINES = 8
MAX_DIFF_LINES = 600
MAX_USES = 12
LINES_BEFORE_USE = 6


@dataclass(frozen=True)
class Reading:
    place: str
    before: str
    after: str


class Evidence:
    def __init__(self, case: Case, clone: Clone) -> None:
        self._case, self._clone = case, clone
        self._before, self._after = self._side(f"{case.fix}^"), self._side(case.fix)

    def functions(self) -> list[Reading]:
        return [
            Reading(
                f"{site.before.path}:{site.before.line} {site.function}",
                _text(self._before, site.before),
                _text(self._after, site.after),
            )
            for site in self._case.sites
        ]

    def diff(self) -> Iterator[str]:
        for old, new in edited_sources(self._clone.git, self._case.fix):
            sides = list(_lines(self._before, old)), list(_lines(self._after, new))
            yield from unified_diff(*sides, old, new, n=CONTEXT_LINES, lineterm="")

    def material(self, summary: str) -> str:
        parts = [f"ADVISORY\n{summary}"]
        for read in self.functions():
            parts += [f"BEFORE {read.place}\n{read.before}", f"AFTER {read.place}\n{read.after}"]
        parts.append("\n".join(("DIFF", *islice(self.diff(), MAX_DIFF_LINES))))
        return "\n\n".join((*parts, *islice(self._uses(), MAX_USES)))

    def _uses(self) -> Iterator[str]:
        """Whether a function can be reached shows where it is named."""
        names = {site.function.rpartition(".")[2] for site in self._case.sites}
        names = {name for name in names if name.isidentifier()}
        for path in filter(is_source, self._before.scan.target.files):
            lines = list(_lines(self._before, path))
            for index, line in enumerate(lines):
                if any(name in line for name in names):
                    passage = lines[max(0, index - LINES_BEFORE_USE) : index + 1]
                    yield "\n".join((f"USE {path}:{index + 1}", *(text[:200] for text in passage)))

    def _side(self, revision: str) -> ScanResult:
        if (commit := self._clone.git.commit_named(revision)) is None:
            raise ConfigurationError(f"the clone lacks {self._case.id} or its parent; fetch all its history")
        result = scan_change([self._clone.git.top], Change(None, commit), Options(only=["secrets"]))
        if failed := next((run for run in result.runs if run.state == "failed"), None):
            raise RuntimeError(f"the secrets of {self._case.id} cannot be masked: {failed.reason}")
        return result


def _lines(side: ScanResult, path: str) -> Iterator[str]:
    number = 1
    while path in side.scan.target.files and (line := side.source.line(path, number)) is not None:
        yield line
        number += 1


def _text(side: ScanResult, excerpt: Excerpt) -> str:
    return "\n".join(islice(_lines(side, excerpt.path), excerpt.line - 1, excerpt.end_line))
