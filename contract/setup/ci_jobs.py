"""Add a CI job that judges each pull request, and all of the default branch."""

import json
import os
import shlex
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from contract.git import GitError, Repository
from contract.setup.plan import Plan, Step, from_template
from contract.setup.yaml_files import add_key, top_level_of

_GITLAB = ".gitlab-ci.yml"
_DISTRIBUTION = "audit-platform"


def _github(plan: Plan) -> None:
    path = plan.top / ".github/workflows/audit-gate.yml"
    if plan.read(path) is not None:
        return
    source = _source(plan)
    remote_head = _ask_git(plan, "symbolic-ref", "--short", "refs/remotes/origin/HEAD")
    branches = [remote_head.removeprefix("origin/")] if remote_head else ["main", "master"]
    workflow = from_template(
        "github.yml.in",
        branch=", ".join(map(json.dumps, branches)),
        source=json.dumps(source) if source else "${{ vars.AUDIT_PLATFORM_SOURCE }}",
        path=json.dumps(plan.project_path),
        preparation=_preparation(plan),
    )
    plan.write(path, workflow)


def _gitlab(plan: Plan) -> None:
    path = plan.top / _GITLAB
    text = plan.read(path) or ""
    keys = top_level_of(text, path)
    if "audit-gate" in keys:
        return
    listed = keys["stages"].value if "stages" in keys else ()
    stages = [node.value for node in listed if isinstance(getattr(node, "value", None), str)]
    source = _source(plan)
    job = from_template(
        "gitlab.yml.in",
        stage=json.dumps(stages[-1] if stages and "test" not in stages else "test"),
        source=f"\n    AUDIT_PLATFORM_SOURCE: {json.dumps(source)}" if source else "",
        path=shlex.quote(f"./{plan.project_path}".removesuffix("/.")),
        preparation=_preparation(plan),
    )
    plan.write(path, add_key(text, job, path))


def _preparation(plan: Plan) -> str:
    """If it fails, the scan goes on with what is cached, or says what it lacks."""
    skipped = plan.project.configuration.settings.skip
    detectors = (detector for detector in plan.project.detectors.values() if detector.name not in skipped)
    commands = [f"audit-gate {words}" for detector in detectors if (words := detector.claims.preparation)]
    return "; ".join(f"{command} || true" for command in commands) or ":"


def _source(plan: Plan) -> str | None:
    """Where this copy came from. A bare name is used only if an index has served it: it may be another's."""
    if plan.source:
        return plan.source
    installed = distribution(_DISTRIBUTION)
    origin = json.loads(installed.read_text("direct_url.json") or "null")
    if origin is None:
        return f"{_DISTRIBUTION}=={installed.version}"
    address = urlsplit(origin["url"])
    if address.scheme == "https" and not address.username and not address.query:
        vcs = origin.get("vcs_info")
        return f"{vcs['vcs']}+{origin['url']}@{vcs['commit_id']}" if vcs else str(origin["url"])
    plan.notes.append(
        "This copy was installed from a place that CI cannot reach. Set the CI variable"
        " AUDIT_PLATFORM_SOURCE to what pip should install, such as git+https://HOST/PATH@COMMIT."
    )
    return None


def _ask_git(plan: Plan, *arguments: str) -> str:
    try:
        return Repository.holding(plan.top).ask(*arguments) or ""
    except GitError:
        return ""


def _is_hosted_on(plan: Plan, host: str, marker: str) -> bool:
    return os.path.lexists(Path(plan.top, marker)) or host in _ask_git(plan, "config", "remote.origin.url")


STEPS = (
    Step("github", "Add a GitHub workflow", _github, lambda plan: _is_hosted_on(plan, "github", ".github")),
    Step("gitlab", "Add a GitLab job", _gitlab, lambda plan: _is_hosted_on(plan, "gitlab", _GITLAB)),
)
