"""Name a change, and find the commit that it starts from."""

from collections.abc import Sequence
from dataclasses import dataclass

from contract.errors import ConfigurationError
from contract.git import Repository
from contract.scan.pairing import Mark

# No revision has a space in its name.
WORKING_TREE, INDEX = "the working tree", "the index"

_DEEPEN = (
    "Fetch the history: git fetch --unshallow. In CI, set fetch-depth: 0 (GitHub) or GIT_DEPTH: 0 (GitLab)."
)


@dataclass(frozen=True)
class Change:
    since: str | None
    """The change starts where its history leaves this revision's. Without one, it is all there is."""
    until: str = WORKING_TREE
    """`WORKING_TREE`, `INDEX` or a commit."""
    counts_new_suppressions: bool = False
    inherited: Sequence[Mark] = ()
    """Findings that the base lacks, but that were there before the work under judgement began."""
    merged: Sequence[str] = ()
    """Commits that the change merges in. What they hold is not its doing."""
    is_anchored: bool = False
    """Whether `since` is a commit that stays the base, even if history is rewritten or left."""


STAGED = Change("HEAD", INDEX, counts_new_suppressions=True)


def change_asked_for(since: str | None, *, staged: bool, allow_new_suppressions: bool) -> Change | None:
    if staged and since is not None:
        raise ConfigurationError("--staged is the change since HEAD; leave out --since, or --staged")
    if since is not None:
        return Change(since, counts_new_suppressions=allow_new_suppressions)
    if allow_new_suppressions and not staged:
        raise ConfigurationError("--allow-new-suppressions is for a change; give --since too")
    return STAGED if staged else None


class NoBaseError(Exception):
    def __init__(self, reason: str, remedy: str) -> None:
        super().__init__(reason)
        self.remedy = remedy


def find_base(repository: Repository, change: Change) -> str | None:
    """The merge base, or nothing if the change is a repository's first."""
    if change.since is None or change.is_anchored:
        return change.since
    tip = "HEAD" if change.until in (WORKING_TREE, INDEX) else change.until
    if base := repository.ask("merge-base", "--end-of-options", change.since, tip):
        return base
    is_shallow = repository.run("rev-parse", "--is-shallow-repository").strip() == "true"
    if change.since == "HEAD" and is_unborn(repository):
        return None
    if repository.commit_named(change.since) is None:
        fetch = "Check its spelling, or fetch it: git fetch origin BRANCH:refs/remotes/origin/BRANCH."
        reason = f'Git knows no revision "{change.since}".'
        raise NoBaseError(reason, f"{fetch} {_DEEPEN}" if is_shallow else fetch)
    if is_shallow:
        raise NoBaseError(f'This clone is too shallow to show where it leaves "{change.since}".', _DEEPEN)
    raise NoBaseError(
        f'"{change.since}" shares no history with {tip}.', "Name the branch that it started from."
    )


def forks_before(repository: Repository, anchor: str) -> list[str]:
    """Where HEAD leaves the anchor's history, if earlier. What was mended since then is there again."""
    fork = repository.ask("merge-base", anchor, "HEAD")
    if fork is None and repository.commit_named(anchor) is None:
        raise NoBaseError("The commit at which the work began is gone.", "Start a new session.")
    return [fork] if fork and fork != anchor else []


def is_unborn(repository: Repository) -> bool:
    """Whether HEAD is a branch that has no commit yet, as against one whose commit is damaged."""
    branch = repository.ask("symbolic-ref", "--quiet", "HEAD")
    return branch is not None and repository.ask("rev-parse", "--verify", "--quiet", branch) is None
