"""`audit-gate`: the commands and their arguments. Each imports its work only when it is called."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from contract.arguments import (
    AllOptions,
    ExcusingOptions,
    ExplainingOptions,
    HookOptions,
    Listing,
    Output,
    OwnDomains,
    PlainOptions,
)
from contract.commanding import command
from contract.console import new_app, new_command
from contract.errors import ConfigurationError, ExitCode
from contract.reports.formats import Format, ListingFormat, ReportFile
from contract.subcommands import WithSuppliedCommands

app = new_app(
    "audit-gate", "Tell whether code is safe to ship, and what was not looked at.", WithSuppliedCommands
)

ProjectPath = Annotated[Path, Argument(metavar="PATH", help="The project.", show_default=False)]
ProjectOption = Annotated[Path, Option("--path", metavar="PATH", help="The project.", show_default=False)]


@command(app)
def scan(
    paths: Annotated[
        list[Path] | None,
        Argument(metavar="PATH", help="What to report on; analysis sees the whole project round it."),
    ] = None,
    since: Annotated[
        str | None, Option(metavar="REV", help="Report only what has changed since the merge base with REV.")
    ] = None,
    staged: Annotated[bool, Option("--staged", help="Report only what the index changes.")] = False,
    allow_new_suppressions: Annotated[
        bool, Option("--allow-new-suppressions", help="Count the suppressions that the change itself adds.")
    ] = False,
    form: Annotated[
        Format | None, Option("--format", help="The report's form. Default: by the suffix of --output.")
    ] = None,
    output: Output = None,
    also: Annotated[
        list[str] | None, Option(metavar="FORMAT=FILE", help="Write the report in this form too.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="Show every finding and skipped file in full.")] = False,
    artifacts: Annotated[
        Path | None, Option(metavar="DIR", help="Write the report, manifest and score here, as JSON.")
    ] = None,
    repos: Annotated[
        Path | None, Option(metavar="LIST", help="Scan each folder that this file names, and roll up.")
    ] = None,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="For --repos: run on this Dask scheduler.")
    ] = None,
    *,
    options: AllOptions,
) -> int:
    """Scan a project for flaws.

    Exits with 0 if nothing blocks, 1 if something does, 2 for a wrong call or configuration, and 3 if
    the scan is incomplete.
    """
    from contract.changes.revisions import change_asked_for
    from contract.commands import preview_scan, scan_and_report

    if repos and (paths or also or options.llm):
        raise ConfigurationError("--repos goes with none of PATH, --also and --llm; leave that out")
    if cluster is not None and not repos:
        raise ConfigurationError("--cluster spreads repositories over machines; give --repos too")
    paths, form = paths or [Path()], form or Format.for_file(output)
    change = change_asked_for(since, staged=staged, allow_new_suppressions=allow_new_suppressions)
    if options.is_preview:
        preview_scan(paths, options, change, form=form, output=output, everything=everything)
        return ExitCode.PASSED
    if repos:
        from contract.fleet.command import scan_repositories

        return scan_repositories(
            repos, options, change, scheduler=cluster, form=form, output=output, artifacts=artifacts
        )
    files = [ReportFile.parse(argument) for argument in also or ()]
    return scan_and_report(
        paths,
        options,
        change,
        form=form,
        output=output,
        also=files,
        artifacts=artifacts,
        everything=everything,
    )


@command(app)
def rules(
    path: ProjectPath = Path(), form: Listing = ListingFormat.TERMINAL, own_domains: OwnDomains = None
) -> None:
    """List the rules in force, with their severity."""
    from contract.commands import list_rules

    list_rules(path, own_domains or (), form)


@command(app)
def explain(
    name: Annotated[str, Argument(metavar="RULE|FINDING", help="A rule's id, or the start of a finding's.")],
    path: ProjectPath = Path(),
    form: Listing = ListingFormat.TERMINAL,
    *,
    options: ExplainingOptions,
) -> None:
    """Show one rule or finding in full."""
    from contract.commands import explain

    explain(name, path, options, form)


@command(app)
def baseline(
    path: ProjectPath = Path(),
    prune: Annotated[bool, Option("--prune", help="Only drop what is mended; add nothing.")] = False,
    form: Listing = ListingFormat.TERMINAL,
    *,
    options: ExcusingOptions,
) -> int:
    """Excuse the findings that are there now, so that only later ones are reported."""
    from contract.suppressions.baselining import write_baseline

    return write_baseline(path, options, form, prune=prune)


@command(app)
def triage(
    ids: Annotated[
        list[str] | None, Argument(metavar="ID", help="The start of a finding's id. Without any, it asks.")
    ] = None,
    accept: Annotated[bool, Option("--accept", help="The flaw is real, and the team lives with it.")] = False,
    false: Annotated[bool, Option("--false", help="There is no flaw.")] = False,
    reopen: Annotated[bool, Option("--reopen", help="Take back a decision.")] = False,
    reason: Annotated[str, Option(metavar="TEXT", help="Why.")] = "",
    expires: Annotated[str, Option(metavar="YYYY-MM-DD", help="The last day on which it holds.")] = "",
    guard: Annotated[str, Option(metavar="CODE", help="It holds only while this code is there.")] = "",
    guard_in: Annotated[
        str, Option(metavar="FILE", help="Where the guard stands, if not on the trace.")
    ] = "",
    path: ProjectOption = Path(),
    form: Listing = ListingFormat.TERMINAL,
    *,
    options: ExcusingOptions,
) -> None:
    """Mark findings as accepted or false, one by one or by id."""
    from contract.suppressions.rulings import Ruling
    from contract.suppressions.triage import triage

    ruling = Ruling(accept, false, reopen, reason, expires, guard, guard_in)
    triage(ids or (), ruling, path, options, form)


@command(app)
def init(
    steps: Annotated[
        list[str] | None,
        Argument(
            metavar="STEP", help="Such as baseline, pre-commit, claude or github. Without any, it asks."
        ),
    ] = None,
    yes: Annotated[bool, Option("--yes", "-y", help="Take the steps that suit this repository.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show what would change, and write nothing.")] = False,
    source: Annotated[
        str | None, Option(metavar="SPEC", help="What a CI job gives pip to install this tool.")
    ] = None,
    path: ProjectOption = Path(),
    form: Listing = ListingFormat.TERMINAL,
    *,
    options: PlainOptions,
) -> None:
    """Set up the configuration, a baseline, git and agent hooks, and a CI job."""
    from contract.setup.command import set_up

    set_up(steps or (), path, options, form, suggested=yes, dry_run=dry_run, source=source)


@command(app, context_settings={"ignore_unknown_options": True})
def hook(
    words: Annotated[
        list[str] | None, Argument(metavar="[pre-push REMOTE URL]", help="As git's hook of that name.")
    ] = None,
    path: Annotated[Path, Option("--path", metavar="PATH", help="The project, for pre-push.")] = Path(),
    *,
    options: HookOptions,
) -> int:
    """Answer a coding agent's hook event, read from stdin, or check a push."""
    from contract.hooking import run_hook

    return run_hook(words or (), path, options)


@command(app)
def mcp(path: ProjectPath = Path(), *, options: PlainOptions) -> None:
    """Serve one folder to a coding agent over the Model Context Protocol, on stdio."""
    from contract.commands import serve_agent

    serve_agent(path, options)


fix = new_command()
app.add_typer(fix, name="fix", help="Hand findings to a coding agent, and commit only the fixes that pass.")

PlanFile = Annotated[
    Path | None, Option("--plan", metavar="FILE", help="The plan. Default: .audit/plans/fix.toml.")
]


@command(fix, "plan")
def fix_plan(
    paths: Annotated[list[Path] | None, Argument(metavar="PATH", help="Whose findings to plan for.")] = None,
    blocking: Annotated[bool, Option("--blocking", help="Plan only for the findings that block.")] = False,
    force: Annotated[bool, Option("--force", help="Replace the plan, and forget its run.")] = False,
    plan: PlanFile = None,
    form: Listing = ListingFormat.TERMINAL,
    *,
    options: PlainOptions,
) -> int:
    """Scan, and write a plan with one task for each root cause."""
    from contract.remedy.commands import make_plan

    return make_plan(paths or [Path()], plan, options, form, blocking=blocking, force=force)


@command(fix, "run")
def fix_run(
    workers: Annotated[int | None, Option(min=1, metavar="N", help="How many tasks run at once.")] = None,
    pr: Annotated[bool, Option("--pr", help="Push each commit, to one draft pull request.")] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Agree to the commands in the plan.")] = False,
    again: Annotated[list[str] | None, Option(metavar="TASK", help="Do this task anew.")] = None,
    restart: Annotated[bool, Option("--restart", help="Forget the run so far. Its commits stay.")] = False,
    plan: PlanFile = None,
    path: ProjectOption = Path(),
    form: Listing = ListingFormat.TERMINAL,
    *,
    options: PlainOptions,
) -> int:
    """Carry out the plan on the current branch, or resume it.

    Exits with 0 on final acceptance, 1 if something failed or was handed back, and 3 if it is unfinished.
    """
    from contract.remedy.commands import run_plan
    from contract.remedy.job import Job

    return run_plan(
        Job.at(path, plan),
        options,
        form,
        workers=workers,
        again=again or (),
        restart=restart,
        pull_request=pr,
        confirmed=yes,
    )


@command(fix, "status")
def fix_status(
    once: Annotated[bool, Option("--once", help="Do not follow a run that is under way.")] = False,
    plan: PlanFile = None,
    path: ProjectOption = Path(),
    form: Listing = ListingFormat.TERMINAL,
) -> None:
    """Show what runs, what waits and why, and what has passed."""
    from contract.remedy.commands import show_status
    from contract.remedy.job import Job

    show_status(Job.at(path, plan), form, once=once)


@command(fix, "gone")
def fix_gone(
    ids: Annotated[list[str], Argument(metavar="ID", help="The start of a finding's id.")],
    path: ProjectOption = Path(),
    *,
    options: PlainOptions,
) -> int:
    """Exit with 1 while any of these findings is there, even suppressed."""
    from contract.remedy.commands import check_gone

    return check_gone(ids, path, options)


@command(app)
def review(
    since: Annotated[
        str | None,
        Option(metavar="REV", help="Review all since the merge base with REV. Default: the fix run."),
    ] = None,
    another_pass: Annotated[str, Option(metavar="REASON", help="A person's word for a further pass.")] = "",
    dismiss: Annotated[list[str] | None, Option(metavar="ID", help="Overrule a reviewer's finding.")] = None,
    reason: Annotated[str, Option(metavar="TEXT", help="Why it is dismissed.")] = "",
    plan: PlanFile = None,
    path: ProjectOption = Path(),
    form: Listing = ListingFormat.TERMINAL,
    *,
    options: PlainOptions,
) -> int:
    """Have a change reviewed and challenged, or its repair validated.

    Exits with 0 if it is clean, 1 if something blocks, and 3 if the review is incomplete.
    """
    from contract.remedy.job import Job
    from contract.remedy.review.command import review

    job = Job.at(path, plan)
    return review(job, since, options, form, directed=another_pass, dismiss=dismiss or (), reason=reason)


@command(app)
def schema(
    name: Annotated[str, Argument(help="report, finding, manifest, roll-up, plan or security-score.")],
    own_domains: OwnDomains = None,
) -> None:
    """Print the JSON Schema of a fix plan, or of something that a scan writes."""
    from contract.commands import show_schema

    show_schema(name, own_domains or ())
