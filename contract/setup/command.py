"""Choose the steps, plan them all, then write the files and show what has changed."""

import difflib
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import typer

from contract.console import emit, to_json
from contract.discovery import discover
from contract.errors import ConfigurationError, suggest
from contract.project import open_project
from contract.reports.formats import ListingFormat
from contract.reports.page import Page, Style
from contract.saving import save
from contract.scan.options import Options
from contract.selection.scope import find_scope
from contract.setup import agents, ci_jobs, git_hooks, policy
from contract.setup.plan import Edit, Plan, Step
from contract.wording import count

_DIFF_STYLES = {"+": Style.GOOD, "-": Style.BAD}


def set_up(
    names: Sequence[str],
    path: Path,
    options: Options,
    form: ListingFormat,
    *,
    suggested: bool,
    dry_run: bool,
    source: str | None,
) -> None:
    project = open_project(find_scope([path]).root, discover(*options.own_domains))
    plan = Plan(project, options, source)
    supplied = [step for domain in project.in_full.domains for step in domain.hooks.setup_steps() or ()]
    steps = {s.name: s for s in (*policy.STEPS, *git_hooks.STEPS, *agents.STEPS, *ci_jobs.STEPS, *supplied)}
    chosen = _choose(steps, names, plan, suggested=suggested or (dry_run and not names))
    for step in chosen:
        step.plan(plan)
    if not dry_run:
        for file, edit in plan.edits.items():
            save(file, edit.after, executable=edit.executable)
    if form == ListingFormat.JSON:
        emit(to_json(_describe(plan, chosen, dry_run=dry_run)))
    else:
        emit(str(_write(Page.for_stream(sys.stdout), plan, dry_run=dry_run)))


def _choose(steps: Mapping[str, Step], names: Sequence[str], plan: Plan, *, suggested: bool) -> list[Step]:
    for name in names:
        if name not in steps:
            raise ConfigurationError(f'unknown step "{name}"; {suggest(name, steps)}')
    if names or suggested:
        return [step for step in steps.values() if step.name in names or (suggested and step.suits(plan))]
    try:
        return [
            step
            for step in steps.values()
            if typer.confirm(f"{step.name:<12}{step.summary}?", default=step.suits(plan), err=True)
        ]
    except typer.Abort:
        fitting = " ".join(step.name for step in steps.values() if step.suits(plan))
        raise ConfigurationError(
            f"nothing was set up; name the steps, or pass --yes for: {fitting}"
        ) from None


def _describe(plan: Plan, chosen: Sequence[Step], *, dry_run: bool) -> dict[str, object]:
    files = [
        {"path": os.path.relpath(file, plan.top), "created": edit.before is None, "diff": _diff(edit)}
        for file, edit in plan.edits.items()
    ]
    notes = list(dict.fromkeys(plan.notes))
    return {"steps": [step.name for step in chosen], "written": not dry_run, "files": files, "notes": notes}


def _write(page: Page, plan: Plan, *, dry_run: bool) -> Page:
    """What is new is named, and what is edited is shown. A dry run shows both."""
    for file, edit in plan.edits.items():
        is_new = edit.before is None
        done, planned = ("Created", "Would create") if is_new else ("Edited", "Would edit")
        verb = planned if dry_run else done
        size = f"  {count(len(edit.after.splitlines()), 'line')}" if is_new else ""
        page.line((f"{verb:<13}", Style.STRONG), (os.path.relpath(file), Style.PLACE), (size, Style.FAINT))
        for line in _diff(edit) if dry_run or not is_new else ():
            page.line((f"    {line.expandtabs(4)}", _DIFF_STYLES.get(line[0], Style.FAINT)))
    if not plan.edits:
        page.line("Nothing to change.")
    page.gap()
    for note in dict.fromkeys(plan.notes):
        page.paragraph((f"{'Note':<13}", Style.WARNING), note)
    return page


def _diff(edit: Edit) -> list[str]:
    lines = difflib.unified_diff((edit.before or "").splitlines(), edit.after.splitlines(), n=2, lineterm="")
    return list(lines)[2:]
