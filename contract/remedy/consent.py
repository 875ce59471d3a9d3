"""Run no command from a plan file that the user has not seen and agreed to."""

import sys

import typer

from contract.errors import ConfigurationError
from contract.remedy.job import Job
from contract.remedy.plan import Plan
from contract.reports.page import printable
from contract.scan.cache import cache_folder, create_cache_folder, values_digest


def obtain_consent(job: Job, plan: Plan, *, given: bool) -> None:
    """It is remembered outside the project, so that no project can arrive with its own."""
    folder, commands = cache_folder() / "consent", plan.commands()
    marks = {each: folder / values_digest(str(job.plan_file), each) for each in commands}
    unseen = [command for command, mark in marks.items() if not mark.exists()]
    if not unseen:
        return
    typer.echo("The plan would run these commands, as you:", err=True)
    for command in unseen:
        typer.echo(f"  $ {printable(command)}\n    for {', '.join(commands[command])}", err=True)
    if not (given or (sys.stdin.isatty() and typer.confirm("Run them?", err=True))):
        raise ConfigurationError("the plan's commands are not confirmed; read them, then give --yes")
    create_cache_folder(folder.parent)
    folder.mkdir(exist_ok=True)
    for command in unseen:
        marks[command].touch()
