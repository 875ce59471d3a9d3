"""The frozen set: the changes to replay, under a digest of them all."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from contract.datafiles import DataModel
from domains.security.benchers.valid.catalog import Case, Commit, Dropped, change_id
from domains.security.benchers.valid.verification import Checks, Standing


class Positive(DataModel):
    case: Case
    checks: Checks


@dataclass(frozen=True)
class Push:
    id: str
    repository: str
    commit: str
    case: Case | None
    """With a case, the commit is its fix, and is pushed in reverse."""


class Manifest(DataModel):
    version: Literal[1] = 1
    digest: str = ""
    seed: int
    tuned_on: tuple[str, ...]
    positives: tuple[Positive, ...]
    negatives: dict[str, tuple[Commit, ...]] = Field(description="Ordinary commits, by repository.")
    dropped: tuple[Dropped, ...]

    def frozen(self) -> "Manifest":
        content = json.dumps(self.model_dump(mode="json", exclude={"digest"}), sort_keys=True)
        return self.model_copy(update={"digest": hashlib.sha256(content.encode()).hexdigest()})

    @property
    def provisional(self) -> int:
        return sum(positive.checks.standing != Standing.ACCEPTED for positive in self.positives)

    def pushes(self) -> Iterator[Push]:
        for case in (positive.case for positive in self.positives):
            yield Push(case.id, case.repository, case.fix, case)
        for repository, commits in self.negatives.items():
            yield from (Push(change_id(repository, commit), repository, commit, None) for commit in commits)
