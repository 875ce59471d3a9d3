"""`audit-gate`: the commands and their arguments."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from contract import commands
from contract.changes.revisions import change_asked_for
from contract.configuration import LeftOutRole
from contract.console import explaining_failures, new_app, new_command
from contract.errors import ConfigurationError
from contract.ladder.arguments import Budget, ModelName, UsesLlm, llm_asked_for
from contract.reports.formats import Format, ListingFormat, ReportFile
from contract.scan.options import Options
from contract.scan.requests import parse_requests
from contract.subcommands import WithSuppliedCommands

app = new_app(
    "audit-gate", "Tell whether code is safe to ship, and what was not looked at.", WithSuppliedCommands
)

OwnDomains = Annotated[
    list[Path] | None, Option("--domain", metavar="DIR", help="Also load the audit domain in this folder.")
]
Listing = Annotated[ListingFormat, Option("--format", help="How to print the result.")]
ProjectPath = Annotated[Path, Argument(metavar="PATH", help="The project.", show_default=False)]
ProjectOption = Annotated[Path, Option("--path", metavar="PATH", help="The project.", show_default=False)]
Skip = Annotated[list[str] | None, Option(metavar="DETECTOR", help="Go without this detector.")]
With = Annotated[
    list[str] | None,
    Option(
        "--with", metavar="DOMAIN[=SUBJECT]", help="Ask for a domain that runs on request, as in ui=dist."
    ),
]
Include = Annotated[
    list[LeftOutRole] | None,
    Option(metavar="ROLE", help="Also analyse test, vendored, generated or minified code."),
]


@app.command()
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
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write the report to this file.")
    ] = None,
    also: Annotated[
        list[str] | None, Option(metavar="FORMAT=FILE", help="Write the report in this form too.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="Show every finding and skipped file in full.")] = False,
    only: Annotated[list[str] | None, Option(metavar="DETECTOR", help="Run only this detector.")] = None,
    skip: Skip = None,
    include: Include = None,
    fail_on: Annotated[
        int | None, Option(min=0, max=5, metavar="N", help="Block severity N and up, at any reachability.")
    ] = None,
    min_score: Annotated[
        int | None, Option(min=0, max=100, metavar="N", help="Block a score under N.")
    ] = None,
    llm: UsesLlm = False,
    model: ModelName = None,
    budget: Budget = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what --llm would send.")] = False,
    jobs: Annotated[
        int | None,
        Option("--jobs", "-j", min=1, metavar="N", help="Worker processes. Default: one per core."),
    ] = None,
    no_cache: Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")] = False,
    artifacts: Annotated[
        Path | None, Option(metavar="DIR", help="Write the report, manifest and score here, as JSON.")
    ] = None,
    repos: Annotated[
        Path | None, Option(metavar="LIST", help="Scan each folder that this file names, and roll up.")
    ] = None,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="For --repos: run on this Dask scheduler.")
    ] = None,
    asked: With = None,
    own_domains: OwnDomains = None,
) -> None:
    """Scan a project for flaws.

    Exits with 0 if nothing blocks, 1 if something does, 2 for a wrong call or configuration, and 3 if
    the scan is incomplete.
    """
    with explaining_failures():
        options = Options(
            only=only or (),
            skip=skip or (),
            include=include or (),
            fail_on=fail_on,
            min_score=min_score,
            jobs=jobs,
            use_cache=not no_cache,
            own_domains=own_domains or (),
            requests=parse_requests(asked),
            llm=llm_asked_for(llm or dry_run, model, budget, use_cache=not no_cache),
        )
        if repos and (paths or also or options.llm):
            raise ConfigurationError("--repos goes with none of PATH, --also and --llm; leave that out")
        if cluster is not None and not repos:
            raise ConfigurationError("--cluster spreads repositories over machines; give --repos too")
        paths, form = paths or [Path()], form or Format.for_file(output)
        change = change_asked_for(since, staged=staged, allow_new_suppressions=allow_new_suppressions)
        if dry_run:
            commands.preview_scan(paths, options, change, form=form, output=output, everything=everything)
            return
        if repos:
            from contract.fleet.command import scan_repositories

            exit_code = scan_repositories(
                repos, options, change, scheduler=cluster, form=form, output=output, artifacts=artifacts
            )
        else:
            exit_code = commands.scan_and_report(
                paths,
                options,
                change,
                form=form,
                output=output,
                also=[ReportFile.parse(argument) for argument in also or ()],
                artifacts=artifacts,
                everything=everything,
            )
    raise Exit(exit_code)


@app.command()
def rules(
    path: ProjectPath = Path(), form: Listing = ListingFormat.TERMINAL, own_domains: OwnDomains = None
) -> None:
    """List the rules in force, with their severity."""
    with explaining_failures():
        commands.list_rules(path, own_domains or (), form)


@app.command()
def explain(
    name: Annotated[str, Argument(metavar="RULE|FINDING", help="A rule's id, or the start of a finding's.")],
    path: ProjectPath = Path(),
    form: Listing = ListingFormat.TERMINAL,
    include: Include = None,
    llm: UsesLlm = False,
    model: ModelName = None,
    asked: With = None,
    own_domains: OwnDomains = None,
) -> None:
    """Show one rule or finding in full."""
    with explaining_failures():
        options = Options(
            include=include or (),
            use_cache=True,
            own_domains=own_domains or (),
            requests=parse_requests(asked),
            llm=llm_asked_for(llm, model),
        )
        commands.explain(name, path, options, form)


@app.command()
def baseline(
    path: ProjectPath = Path(),
    prune: Annotated[bool, Option("--prune", help="Only drop what is mended; add nothing.")] = False,
    form: Listing = ListingFormat.TERMINAL,
    skip: Skip = None,
    llm: UsesLlm = False,
    model: ModelName = None,
    asked: With = None,
    own_domains: OwnDomains = None,
) -> None:
    """Excuse the findings that are there now, so that only later ones are reported."""
    from contract.suppressions.baselining import write_baseline

    with explaining_failures():
        options = Options(
            skip=skip or (),
            use_cache=True,
            own_domains=own_domains or (),
            requests=parse_requests(asked),
            llm=llm_asked_for(llm, model),
        )
        exit_code = write_baseline(path, options, form, prune=prune)
    raise Exit(exit_code)


@app.command()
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
    skip: Skip = None,
    llm: UsesLlm = False,
    model: ModelName = None,
    asked: With = None,
    own_domains: OwnDomains = None,
) -> None:
    """Mark findings as accepted or false, one by one or by id."""
    from contract.suppressions.triage import Ruling, triage

    ruling = Ruling(accept, false, reopen, reason, expires, guard, guard_in)
    with explaining_failures():
        options = Options(
            skip=skip or (),
            use_cache=True,
            own_domains=own_domains or (),
            requests=parse_requests(asked),
            llm=llm_asked_for(llm, model),
        )
        triage(ids or (), ruling, path, options, form)


@app.command()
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
    skip: Skip = None,
    own_domains: OwnDomains = None,
) -> None:
    """Set up the configuration, a baseline, git and agent hooks, and a CI job."""
    from contract.setup.command import set_up

    options = Options(skip=skip or (), use_cache=True, own_domains=own_domains or ())
    with explaining_failures():
        set_up(steps or (), path, options, form, suggested=yes, dry_run=dry_run, source=source)


@app.command(context_settings={"ignore_unknown_options": True})
def hook(
    words: Annotated[
        list[str] | None, Argument(metavar="[pre-push REMOTE URL]", help="As git's hook of that name.")
    ] = None,
    path: Annotated[Path, Option("--path", metavar="PATH", help="The project, for pre-push.")] = Path(),
    skip: Skip = None,
    asked: With = None,
    own_domains: OwnDomains = None,
) -> None:
    """Answer a coding agent's hook event, read from stdin, or check a push."""
    from contract.hooking import run_hook

    options = Options(
        skip=skip or (), use_cache=True, own_domains=own_domains or (), requests=parse_requests(asked)
    )
    raise Exit(run_hook(words or (), path, options))


@app.command()
def mcp(path: ProjectPath = Path(), skip: Skip = None, own_domains: OwnDomains = None) -> None:
    """Serve one folder to a coding agent over the Model Context Protocol, on stdio."""
    options = Options(skip=skip or (), use_cache=True, own_domains=own_domains or ())
    with explaining_failures():
        commands.serve_agent(path, options)


fix = new_command()
app.add_typer(fix, name="fix", help="Hand findings to a coding agent, and commit only the fixes that pass.")

PlanFile = Annotated[
    Path | None, Option("--plan", metavar="FILE", help="The plan. Default: .audit/plans/fix.toml.")
]


@fix.command("plan")
def fix_plan(
    paths: Annotated[list[Path] | None, Argument(metavar="PATH", help="Whose findings to plan for.")] = None,
    blocking: Annotated[bool, Option("--blocking", help="Plan only for the findings that block.")] = False,
    force: Annotated[bool, Option("--force", help="Replace the plan, and forget its run.")] = False,
    plan: PlanFile = None,
    form: Listing = ListingFormat.TERMINAL,
    skip: Skip = None,
    own_domains: OwnDomains = None,
) -> None:
    """Scan, and write a plan with one task for each root cause."""
    from contract.remedy.commands import make_plan

    options = Options(skip=skip or (), use_cache=True, own_domains=own_domains or ())
    with explaining_failures():
        exit_code = make_plan(paths or [Path()], plan, options, form, blocking=blocking, force=force)
    raise Exit(exit_code)


@fix.command("run")
def fix_run(
    workers: Annotated[int | None, Option(min=1, metavar="N", help="How many tasks run at once.")] = None,
    pr: Annotated[bool, Option("--pr", help="Push each commit, to one draft pull request.")] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Agree to the commands in the plan.")] = False,
    again: Annotated[list[str] | None, Option(metavar="TASK", help="Do this task anew.")] = None,
    restart: Annotated[bool, Option("--restart", help="Forget the run so far. Its commits stay.")] = False,
    plan: PlanFile = None,
    path: ProjectOption = Path(),
    form: Listing = ListingFormat.TERMINAL,
    skip: Skip = None,
    own_domains: OwnDomains = None,
) -> None:
    """Carry out the plan on the current branch, or resume it.

    Exits with 0 on final acceptance, 1 if something failed or was handed back, and 3 if it is unfinished.
    """
    from contract.remedy.commands import run_plan
    from contract.remedy.job import Job

    options = Options(skip=skip or (), use_cache=True, own_domains=own_domains or ())
    with explaining_failures():
        exit_code = run_plan(
            Job.at(path, plan),
            options,
            form,
            workers=workers,
            again=again or (),
            restart=restart,
            pull_request=pr,
            confirmed=yes,
        )
    raise Exit(exit_code)


@fix.command("status")
def fix_status(
    once: Annotated[bool, Option("--once", help="Do not follow a run that is under way.")] = False,
    plan: PlanFile = None,
    path: ProjectOption = Path(),
    form: Listing = ListingFormat.TERMINAL,
) -> None:
    """Show what runs, what waits and why, and what has passed."""
    from contract.remedy.commands import show_status
    from contract.remedy.job import Job

    with explaining_failures():
        show_status(Job.at(path, plan), form, once=once)


@fix.command("gone")
def fix_gone(
    ids: Annotated[list[str], Argument(metavar="ID", help="The start of a finding's id.")],
    path: ProjectOption = Path(),
    skip: Skip = None,
    own_domains: OwnDomains = None,
) -> None:
    """Exit with 1 while any of these findings is there, even suppressed."""
    from contract.remedy.commands import check_gone

    options = Options(skip=skip or (), use_cache=True, own_domains=own_domains or ())
    with explaining_failures():
        exit_code = check_gone(ids, path, options)
    raise Exit(exit_code)


@app.command()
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
    skip: Skip = None,
    own_domains: OwnDomains = None,
) -> None:
    """Have a change reviewed and challenged, or its repair validated.

    Exits with 0 if it is clean, 1 if something blocks, and 3 if the review is incomplete.
    """
    from contract.remedy.job import Job
    from contract.remedy.review.command import review

    options = Options(skip=skip or (), use_cache=True, own_domains=own_domains or ())
    with explaining_failures():
        job = Job.at(path, plan)
        exit_code = review(
            job, since, options, form, directed=another_pass, dismiss=dismiss or (), reason=reason
        )
    raise Exit(exit_code)


@app.command()
def schema(
    name: Annotated[str, Argument(help="report, finding, manifest, roll-up, plan or security-score.")],
    own_domains: OwnDomains = None,
) -> None:
    """Print the JSON Schema of a fix plan, or of something that a scan writes."""
    with explaining_failures():
        commands.show_schema(name, own_domains or ())
