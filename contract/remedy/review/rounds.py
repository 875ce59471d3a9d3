"""Hold one round of review over a frozen commit: a full pass, or the focused validation of a repair."""

import asyncio
import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from contract.remedy.processes import Finished, Processes
from contract.remedy.prompts import ask
from contract.remedy.review.answers import (
    SCAN,
    Answer,
    UnusableAnswerError,
    adjudicate,
    read_answer,
    remarks_of,
)
from contract.remedy.review.passes import History, Remark, Round, Step
from contract.remedy.review.risks import riskiest_areas, risks_of_repair
from contract.remedy.scans import Scans, gaps
from contract.remedy.settings import ReviewSettings
from contract.remedy.worktree import Worktree, signature
from contract.scan.run import ScanResult

_RISKY_AXES = {"security", "architecture"}
_LINES_ROUND_A_WORD = 20
_ROLES = {
    "primary": 'Review the whole change on each axis under "cover".',
    "challenger": 'Try to break the change in the files under "area", which were picked for their risk.',
    "focused": """The change is a repair. Raise as findings only faults of the repair itself. List under
"risks" each of security, architecture, contract (a public one), deployment and scope that it alters.""",
}
_FORM = """
The change is in change.diff, and the code after it is in tree/. Read only: an edit voids the review.
End with one JSON object that has these keys.
covered: an object that says, for each name under "cover", what you examined. Leave out any that you did not.
resolved: the ids of those findings under "open" that are now mended.
findings: a list of objects with axis, claim and blocking (true or false). Where you can, add path (from
tree/), line, and quote (code from that file, letter for letter).
"""


class TamperedError(Exception):
    """A reviewer edited what it was to read."""


@dataclass(frozen=True)
class Panel:
    worktree: Worktree
    processes: Processes
    scans: Scans
    settings: ReviewSettings
    base: str

    async def hold(self, current: Round, history: History) -> None:
        try:
            await self._judge(current, history)
            current.state, current.note = "complete", ""
        except UnusableAnswerError as error:
            current.note = str(error)
        except TamperedError as error:
            current.state, current.note = "invalidated", str(error)

    async def _judge(self, current: Round, history: History) -> None:
        result = await self.scans.change(self.base, current.commit)
        if problem := next(gaps(result), None):
            raise UnusableAnswerError(problem)
        since = self.base if current.step == Step.FULL else history.completed[-1].commit
        masks = [await self.scans.mask(each) for each in (result, await self.scans.whole(since))]

        def hide(text: str) -> str:
            return masks[0].hide(masks[1].hide(text))

        diff = hide(self._diff(since, current.commit, "--patch"))
        scanned = list(remarks_of(result))
        carried = [remark for remark in history.blocking() if remark.raised_by != (SCAN,)]
        if current.step == Step.FULL:
            briefs = self._briefs_of_pass(current.commit, result)
        else:
            briefs = {"focused": {"role": "focused", "cover": ["repair"]}}
        first, *_ = briefs.values()
        first["open"] = msgspec.to_builtins(carried)
        answers = await self._ask_all(briefs, current.commit, diff, hide)

        # What an earlier round found stays open until a reviewer says that it is mended.
        resolved = next(iter(answers.values())).resolved
        unmended = [remark for remark in carried if remark.id not in resolved]
        bare_diff = "\n".join(line[1:] for line in diff.split("\n"))

        def is_there(quote: str, path: str) -> bool:
            texts = chain((diff, bare_diff), map(hide, self._homes(quote, path, current.commit)))
            return any(_squeezed(quote) in _squeezed(text) for text in texts)

        current.covered = {name: answer.covered for name, answer in answers.items()}
        current.remarks = adjudicate(answers, [*scanned, *unmended], is_there)
        mended = [each for each in history.blocking() if each.id not in {r.id for r in current.remarks}]
        current.resolved = [remark.id for remark in mended]
        if current.step == Step.FOCUSED:
            risks = self._risks_of_repair(current.commit, history, mended)
            current.risks = sorted(risks.union(answers["focused"].risks, history.completed[-1].risks))

    def _risks_of_repair(self, commit: str, history: History, mended: Iterable[Remark]) -> set[str]:
        passed = history.passes[-1].commit
        repaired, reviewed = self.worktree.changed(passed, commit), self.worktree.changed(self.base, passed)
        risky_axes = _RISKY_AXES.intersection(remark.axis for remark in mended)
        return risks_of_repair(repaired, reviewed, self.settings) | risky_axes

    def _briefs_of_pass(self, commit: str, result: ScanResult) -> dict[str, dict[str, object]]:
        rows = (
            row.split("\t", 2) for row in self._diff(self.base, commit, "--numstat", "-z").split("\0")[:-1]
        )
        sizes = {path: sum(int(n) for n in lines if n.isdigit()) for *lines, path in rows}
        briefs: dict[str, dict[str, object]] = {"primary": {"role": "primary", "cover": self.settings.axes}}
        for name, paths in riskiest_areas(sizes, result.report.findings, self.settings).items():
            briefs[f"challenger ({name})"] = {"role": "challenger", "cover": [name], "area": paths}
        return briefs

    async def _ask_all(
        self, briefs: Mapping[str, Mapping[str, Any]], commit: str, diff: str, hide: Callable[[str], str]
    ) -> dict[str, Answer]:
        """All at once, and each in a copy of its own, so that none can lean on another."""

        async def consult(name: str, brief: Mapping[str, Any]) -> Answer:
            finished = await self._ask(name, brief, commit, diff)
            try:
                if finished.problem:
                    raise UnusableAnswerError(" ".join(hide(finished.account).split()))
                return read_answer(hide(finished.output), brief["cover"])
            except UnusableAnswerError as error:
                raise UnusableAnswerError(f"the {name} {error}") from None

        try:
            async with asyncio.TaskGroup() as group:
                asked = {name: group.create_task(consult(name, brief)) for name, brief in briefs.items()}
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        return {name: task.result() for name, task in asked.items()}

    async def _ask(self, name: str, brief: Mapping[str, Any], commit: str, diff: str) -> Finished:
        settings = self.settings
        command = (settings.challenger if brief["role"] == "challenger" else None) or settings.reviewer
        assert command
        with TemporaryDirectory(prefix="audit-review-", ignore_cleanup_errors=True) as temporary:
            # An agent obeys the settings in the folder where it starts, so that is not the tree.
            folder = Path(temporary).resolve()
            self.worktree.export(commit, folder / "export").rename(folder / "tree")
            (folder / "change.diff").write_text(diff, encoding="utf-8", errors="replace")
            files = {Path(parent, file) for parent, _, names in os.walk(folder) for file in names}
            before = {file: signature(file) for file in files}
            instructions = _ROLES[brief["role"]] + _FORM
            finished = await ask(
                self.processes,
                command,
                folder,
                settings.timeout,
                instructions,
                brief,
                AUDIT_ROLE=brief["role"],
            )
            if edited := sorted(file for file in files if signature(file) != before[file]):
                raise TamperedError(f"the {name} edited {edited[0].relative_to(folder)}")
        return finished

    def _diff(self, earlier: str, later: str, *form: str) -> str:
        """As text whatever the tree's attributes say, or a change could hide a file from its reviewers."""
        inside = [] if self.worktree.prefix == "." else [f"--relative={self.worktree.prefix}/"]
        return self.worktree.repository.run("diff-tree", "-r", "--text", *inside, *form, earlier, later)

    def _homes(self, quote: str, path: str, commit: str) -> Iterator[str]:
        """The file that is named, then all others: a slip in a path must not dismiss a true claim."""
        name = posixpath.normpath(posixpath.join(self.worktree.prefix, path.replace("\0", "")))
        ask_git = self.worktree.repository.ask
        yield ask_git("cat-file", "blob", f"{commit}:{name}") or ""
        if word := max(re.findall(r"\w{1,100}", quote), key=len, default=""):
            round_it = f"--context={len(quote.splitlines()) + _LINES_ROUND_A_WORD}"
            plainly = ("--text", "--no-color", "--no-line-number", "--no-column", "-h")
            yield ask_git("grep", *plainly, round_it, "--fixed-strings", "-e", word, commit, "--") or ""


def _squeezed(text: str) -> str:
    return "".join(text.split())
