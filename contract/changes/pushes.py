"""Tell what a push adds to its remote."""

import os
import re
from collections.abc import Iterator

from contract.changes.revisions import Change
from contract.errors import ConfigurationError
from contract.git import Repository

_UPDATE = re.compile(r".+ (?P<commit>[0-9a-f]{40,64}) (?P<ref>\S+) (?P<replaced>[0-9a-f]{40,64})")


def changes_pushed(repository: Repository, remote: str, lines: str) -> Iterator[tuple[str, Change]]:
    """Each change with the name of its ref, from the `lines` that git gives a pre-push hook."""
    for line in filter(None, lines.splitlines()) if lines.strip() else _from_pre_commit(repository):
        update = _UPDATE.fullmatch(line)
        if update is None:
            raise ConfigurationError(f'"{line:.80}" is not a ref being pushed; let git call this')
        # A deletion names no commit, and nor does a tag of a blob.
        if commit := repository.commit_named(update["commit"]):
            remote = remote or os.environ.get("PRE_COMMIT_REMOTE_NAME", "")
            yield update["ref"], _added(repository, remote, commit, update["replaced"])
        elif update["commit"].strip("0"):
            repository.run("cat-file", "-e", update["commit"])


def _from_pre_commit(repository: Repository) -> Iterator[str]:
    """The pre-commit framework keeps the lines to itself, and names one ref in the environment."""
    if local := os.environ.get("PRE_COMMIT_TO_REF") or os.environ.get("PRE_COMMIT_LOCAL_BRANCH"):
        replaced = repository.commit_named(os.environ.get("PRE_COMMIT_FROM_REF", "")) or "0" * 40
        ref = os.environ.get("PRE_COMMIT_REMOTE_BRANCH", local)
        yield f"{local} {repository.commit_named(local)} {ref} {replaced}"


def _added(repository: Repository, remote: str, commit: str, replaced: str) -> Change:
    """It starts from the latest commit that the remote has, on any branch: a merge of main adds nothing."""
    known = [f"--remotes={remote}" if remote in repository.run("remote").split() else "--remotes"]
    known += filter(None, [repository.commit_named(replaced)])
    history = repository.run("rev-list", "--topo-order", "--boundary", commit, "--not", *known, "--").split()
    boundary = [name.removeprefix("-") for name in history if name.startswith("-")]
    if len(boundary) > 1:
        boundary = repository.run("merge-base", "--independent", *boundary).split()
    since = next(iter(boundary), None) if history else commit
    return Change(since, commit, counts_new_suppressions=True, merged=boundary[1:])
