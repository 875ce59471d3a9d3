"""What the commands of one plan share: where it lies, and the record of its run."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from contract.configuration import has_own_file
from contract.remedy.plan import DEFAULT_PLAN
from contract.remedy.record import Record, load_stored
from contract.remedy.worktree import Worktree
from contract.scan.cache import content_digest
from contract.selection.scope import find_scope


@dataclass(frozen=True)
class Job:
    worktree: Worktree
    plan_file: Path

    @classmethod
    def at(cls, path: Path, plan: Path | None) -> "Job":
        root = find_scope([path]).root
        if plan is None:
            has_own_file(root, root / DEFAULT_PLAN)
        return cls(Worktree(root), Path(os.path.realpath(plan or root / DEFAULT_PLAN)))

    @property
    def notes_file(self) -> Path:
        return self.plan_file.with_suffix(".notes.md")

    @property
    def lock_file(self) -> Path:
        return self.worktree.private / "fix.lock"

    @cached_property
    def record_file(self) -> Path:
        name = os.path.relpath(self.plan_file, self.worktree.repository.top)
        return self.worktree.private / f"fix-{content_digest(os.fsencode(name))[:16]}.json"

    def record(self) -> Record | None:
        return load_stored(self.record_file, Record)
