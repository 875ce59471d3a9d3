"""Which parts of each event an outsider controls, and whether the run that it starts is privileged."""

from collections.abc import Iterator

from contract.finding import Place, Reachability
from domains.security.detectors.workflows.expressions import ANY, Path
from domains.security.detectors.workflows.values import Kind, Value, arising, union

UNKNOWN_TRIGGER = "workflow_call"
"""For an action or a reusable workflow, whose callers may be in other repositories."""


def _under(prefix: str, fields: dict[str, Kind]) -> dict[str, Kind]:
    return {f"{prefix}.{name}": kinds for name, kinds in fields.items()}


def _texts(prefix: str, names: str) -> dict[str, Kind]:
    return _under(prefix, dict.fromkeys(names.split(), Kind.TEXT))


_COMMIT = "message author.name author.email committer.name committer.email"
_FORK = {
    **dict.fromkeys(("description", "homepage", "default_branch"), Kind.TEXT),
    **dict.fromkeys(("full_name", "clone_url", "html_url"), Kind.CHANGE),
}
_ISSUE = _texts("event.issue", "title body")
_DISCUSSION = _texts("event.discussion", "title body")
_COMMENT = _texts("event.comment", "body")
_CHANGES = _texts("event.changes", "title.from body.from")
_PULL_REQUEST = {
    **_texts("event.pull_request", "title body head.ref head.label"),
    **_under("event.pull_request", {"head.sha": Kind.CHANGE, "merge_commit_sha": Kind.CHANGE}),
    **_under("event.pull_request.head.repo", _FORK),
}
_OWN_PULL_REQUEST = {**_PULL_REQUEST, **_CHANGES, "head_ref": Kind.TEXT, "event.after": Kind.CHANGE}

# Anyone can set these off, and they run with the repository's own token and secrets.
_PRIVILEGED = {
    "issues": _ISSUE | _CHANGES,
    "issue_comment": _ISSUE | _COMMENT | _CHANGES,
    "discussion": _DISCUSSION | _CHANGES,
    "discussion_comment": _DISCUSSION | _COMMENT | _CHANGES,
    "commit_comment": _COMMENT,
    "fork": _texts("event.forkee", "description homepage"),
    "pull_request_target": _OWN_PULL_REQUEST,
    "workflow_run": {
        **_texts("event.workflow_run", "display_title head_branch pull_requests.*.head.ref"),
        **_texts("event.workflow_run.head_commit", _COMMIT),
        **_under("event.workflow_run", {"head_sha": Kind.CHANGE, "head_commit.id": Kind.CHANGE}),
        **_under("event.workflow_run.head_repository", _FORK),
    },
}
# From a fork these get no secrets, or they take a maintainer's merge or a setting of the repository.
_RESTRICTED = {
    "pull_request": _OWN_PULL_REQUEST,
    "pull_request_review": _PULL_REQUEST | _texts("event.review", "body"),
    "pull_request_review_comment": _PULL_REQUEST | _COMMENT | _texts("event.comment", "path diff_hunk"),
    "push": _texts("event.head_commit", _COMMIT) | _texts("event.commits.*", _COMMIT),
    "merge_group": _texts("event.merge_group.head_commit", _COMMIT),
    "gollum": _texts("event.pages.*", "page_name title"),
}
_KNOWN = _PRIVILEGED | _RESTRICTED
_FIELDS = {
    trigger: {("github", *name.split(".")): kinds for name, kinds in fields.items()}
    for trigger, fields in {
        **_KNOWN,
        UNKNOWN_TRIGGER: {name: kinds for fields in _KNOWN.values() for name, kinds in fields.items()},
    }.items()
}

_FILE_LISTS = "all_changed_files all_modified_files added_files modified_files deleted_files renamed_files"
_ACTION_OUTPUTS = {
    "tj-actions/changed-files": dict.fromkeys(_FILE_LISTS.split(), Kind.TEXT),
    "xt0rted/pull-request-comment-branch": {"head_ref": Kind.TEXT, "head_sha": Kind.CHANGE},
}


def has_outsiders(trigger: str) -> bool:
    return trigger in _FIELDS


def is_privileged(trigger: str) -> bool:
    return trigger in _PRIVILEGED


def outsiders(trigger: str, kinds: Kind, origin: str, place: Place) -> Value:
    """A value from whoever is behind this trigger."""
    if trigger == UNKNOWN_TRIGGER:
        return arising(kinds, origin, place, Reachability.INFERRED)
    reachability = Reachability.REACHABLE if is_privileged(trigger) else Reachability.UNKNOWN
    return arising(kinds, origin, place, reachability)


def event_field(trigger: str, path: Path, whole: bool, place: Place) -> Value:
    """`whole` says that an object is written out with all its fields."""
    return union(
        outsiders(trigger, kinds, ".".join(known), place)
        for known, kinds in _FIELDS[trigger].items()
        if (len(path) == len(known) or (whole and len(path) < len(known)))
        and all(part == wanted or ANY in (part, wanted) for part, wanted in zip(path, known, strict=False))
    )


def action_outputs(trigger: str, action: str, place: Place) -> Iterator[tuple[str, Value]]:
    for name, kinds in _ACTION_OUTPUTS.get(action, {}).items():
        yield name, outsiders(trigger, kinds, f"the output {name} of {action}", place)
