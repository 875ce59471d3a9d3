"""Tune a project's ledger from the bench and its triage, within bounds."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option

from contract.arguments import Jobs, Listing
from contract.bench.arguments import Corpus
from contract.bench.commands import show
from contract.bench.request import Request
from contract.bench.suite import open_suite
from contract.console import complain, emit, explaining_failures, new_command
from contract.datafiles import load_toml
from contract.discovery import discover
from contract.errors import ConfigurationError, ExitCode
from contract.ladder.arguments import Budget, ModelName, llm_asked_for
from contract.project import Project, open_project
from contract.reports.formats import ListingFormat
from contract.scan.options import Options
from contract.selection.scope import find_scope
from domains.security.benchers.evolve import loop
from domains.security.benchers.evolve.edits import Proposal
from domains.security.benchers.evolve.journal import Outcome
from domains.security.benchers.evolve.measurement import NotMeasuredError
from domains.security.benchers.evolve.model_proposer import propose_by_model
from domains.security.benchers.evolve.proposer import propose
from domains.security.benchers.evolve.store import open_store
from domains.security.benchers.evolve.validator import DOMAIN
from domains.security.benchers.evolve.view import write_evolution, write_round

app = new_command()
app.info.no_args_is_help = False

OwnProject = Annotated[Path, Option("--project", metavar="DIR", help="Whose ledger.", show_default=False)]


@app.callback(invoke_without_command=True)
def evolve(
    context: Context,
    project: OwnProject = Path(),
    corpus: Corpus = None,
    rounds: Annotated[int, Option(min=1, metavar="N", help="The most rounds to try.")] = 10,
    proposal: Annotated[Path | None, Option(metavar="FILE", help="Try these edits, as one round.")] = None,
    llm: Annotated[bool, Option("--llm", help="Let a model propose. It is sent none of your code.")] = False,
    model: ModelName = None,
    budget: Budget = None,
    skip: Annotated[list[str] | None, Option(metavar="DETECTOR", help="Scan your code without it.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show what would change, and write nothing.")] = False,
    form: Listing = ListingFormat.TERMINAL,
    jobs: Jobs = None,
) -> None:
    with explaining_failures():
        if command := context.invoked_subcommand:
            if dry_run or project != Path():
                raise ConfigurationError(f'the options of "{command}" go after it; see its --help')
            return
        if proposal and llm:
            raise ConfigurationError("a round has one proposer; leave out --proposal, or --llm")
        exit_code = ExitCode.INCOMPLETE
        proposer: loop.Proposer = propose
        name, asked = "deterministic", llm_asked_for(llm, model, budget)
        if proposal:
            given = load_toml(proposal, Proposal)
            proposer, name, rounds = (lambda *_: given), f"file {proposal.name}", 1
        if asked:
            proposer, name = partial(propose_by_model, asked), f"model {asked.require_model().label}"
        suite = open_suite(Request(corpus=corpus, project=project, jobs=jobs), DOMAIN)
        options = Options(skip=skip or (), jobs=jobs, use_cache=True)
        try:
            with open_store(suite.project, dry_run=dry_run) as store:
                evolution = loop.evolve(suite, options, store, proposer, name, rounds)
        except NotMeasuredError as error:
            complain(f"nothing was tried: {error}")
        else:
            show([evolution], form, partial(write_evolution, dry_run=dry_run))
            is_refused = proposal and any(entry.outcome != Outcome.KEPT for entry in evolution.rounds)
            exit_code = ExitCode.BLOCKED if is_refused else ExitCode.PASSED
    raise Exit(exit_code)


@app.command()
def journal(
    name: Annotated[str | None, Argument(metavar="ROUND|RULE", help="Default: every round.")] = None,
    project: OwnProject = Path(),
    form: Listing = ListingFormat.TERMINAL,
) -> None:
    """Explain the rounds: what was edited, why, and what came of it."""
    with explaining_failures(), open_store(_open(project), dry_run=True) as store:
        rounds = [
            entry
            for entry in store.journal.rounds
            if name in (None, str(entry.number), *(edit.target for edit in entry.edits))
        ]
        if rounds or form == ListingFormat.JSON:
            show(rounds, form, write_round)
        else:
            emit("The journal has no such round.\n")


@app.command()
def undo(
    number: Annotated[int, Argument(metavar="ROUND")],
    only: Annotated[
        str | None, Option(metavar="NAME", help="Only the edits of this rule, CWE or field.")
    ] = None,
    project: OwnProject = Path(),
    form: Listing = ListingFormat.TERMINAL,
) -> None:
    """Take a round's edits out of the ledger."""
    with explaining_failures(), open_store(_open(project)) as store:
        show([loop.undo(store, number, only)], form, write_round)


def _open(path: Path) -> Project:
    return open_project(find_scope([path]).root, discover())
