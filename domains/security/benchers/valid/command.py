"""Measure the push hook on real fixes and ordinary commits."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from contract.arguments import Listing
from contract.bench.commands import show
from contract.console import emit, explaining_failures, new_command
from contract.errors import ConfigurationError, ExitCode
from contract.ladder.arguments import Budget, ModelName, llm_asked_for
from contract.ladder.llm import choose_llm
from contract.reports.formats import ListingFormat
from contract.scan.executors import open_executor
from contract.scan.options import Options
from domains.security.benchers.valid import assembly, model_checks, spot_checks, view
from domains.security.benchers.valid.catalog import make_catalog
from domains.security.benchers.valid.clones import open_clones
from domains.security.benchers.valid.folder import Folder
from domains.security.benchers.valid.leads import leads_in_advisories, leads_in_list
from domains.security.benchers.valid.metrics import measure
from domains.security.benchers.valid.proofs import load_proofs
from domains.security.benchers.valid.replay import replay_the_rest
from domains.security.benchers.valid.replay_log import Arm, read_log

app = new_command()

Set = Annotated[Path, Argument(metavar="DIR", help="The benchmark's folder.")]
ClonesFolder = Annotated[Path, Option("--clones", metavar="DIR", help="Holds each clone as OWNER/NAME.")]
Cases = Annotated[list[str] | None, Argument(metavar="CASE", help="Default: those not yet checked.")]


@app.command()
def catalog(
    folder: Set,
    clones: ClonesFolder,
    advisories: Annotated[
        list[Path] | None, Option(metavar="PATH", help="OSV records: a file, a folder or a zip.")
    ] = None,
    commits: Annotated[list[Path] | None, Option(metavar="FILE", help="A list of fixes, as CSV.")] = None,
    form: Listing = ListingFormat.TERMINAL,
) -> None:
    """Make candidate cases of fix commits."""
    with explaining_failures(), open_clones(clones) as opened:
        if not (advisories or commits):
            raise ConfigurationError("no fixes are named; give --advisories or --commits")
        leads = [lead for path in commits or () for lead in leads_in_list(path)]
        leads += [lead for path in advisories or () for lead in leads_in_advisories(path)]
        made = make_catalog(leads, opened)
        if made.cases:
            Folder(folder).write(made)
        show([made], form, view.write_catalog)
    raise Exit(ExitCode.PASSED if made.cases else ExitCode.INCOMPLETE)


@app.command()
def verify(
    folder: Set, clones: ClonesFolder, cases: Cases = None, model: ModelName = None, budget: Budget = None
) -> None:
    """Ask a model whether each case is a reachable flaw and its fix."""
    with explaining_failures(), open_clones(clones) as opened:
        exit_code = model_checks.verify(Folder(folder), cases or (), opened, choose_llm(model, budget))
    raise Exit(exit_code)


@app.command()
def spot_check(
    folder: Set,
    clones: ClonesFolder,
    reviewer: Annotated[str, Option(metavar="NAME", help="Who checks.")],
    cases: Cases = None,
    accepted: Annotated[bool | None, Option("--accept/--reject", help="Without either, it asks.")] = None,
    by_model: Annotated[
        bool, Option("--by-model", help="The reviewer is a model, so the case stays provisional.")
    ] = False,
    note: Annotated[str, Option(metavar="TEXT", help="Why.")] = "",
) -> None:
    """Show each case's diff, and record a reviewer's ruling."""
    with explaining_failures(), open_clones(clones) as opened:
        spot_checks.spot_check(
            Folder(folder),
            cases or (),
            opened,
            reviewer=reviewer,
            reviewer_is="model" if by_model else "person",
            accepted=accepted,
            note=note,
        )


@app.command()
def assemble(
    folder: Set,
    clones: ClonesFolder,
    tuned_on: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Further repositories to keep out, one to a line.")
    ] = None,
    negatives: Annotated[
        int, Option(min=assembly.MIN_NEGATIVES, metavar="N", help="Ordinary commits for each positive.")
    ] = assembly.MIN_NEGATIVES,
    seed: Annotated[int, Option(metavar="N", help="Decides which are drawn.")] = 0,
    form: Listing = ListingFormat.TERMINAL,
) -> None:
    """Draw ordinary commits for the cases, and freeze the manifest."""
    files = Folder(folder)
    with explaining_failures(), open_clones(clones) as opened:
        lists = (assembly.SHIPPED_TUNED_ON, *(tuned_on or ()))
        used = {repository for path in lists for repository in assembly.read_tuned_on(path)}
        made = assembly.assemble(
            files.catalog(), files.verification(), opened, used, ratio=negatives, seed=seed
        )
        if made.positives:
            files.freeze(made)
        show([made], form, view.write_manifest)
    raise Exit(ExitCode.PASSED if made.positives else ExitCode.INCOMPLETE)


@app.command()
def replay(
    folder: Set,
    clones: ClonesFolder,
    deadline: Annotated[float, Option(min=0, max=86400, metavar="SECONDS", help="For each change.")] = 300,
    skip: Annotated[list[str] | None, Option(metavar="DETECTOR", help="Go without this detector.")] = None,
    llm: Annotated[bool, Option("--llm", help="Run the hunter arm, which sends code to a model.")] = False,
    model: ModelName = None,
    budget: Budget = None,
    jobs: Annotated[int, Option("--jobs", "-j", min=1, metavar="N", help="Changes to replay at once.")] = 1,
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler.")] = None,
) -> None:
    """Put each change before the pre-push hook. Run it again to go on where it stopped."""
    with explaining_failures(), open_clones(clones) as opened:
        options = Options(skip=skip or (), jobs=1, use_cache=True, llm=llm_asked_for(llm, model, budget))
        is_spread = cluster is not None or jobs > 1
        if is_spread and llm:
            raise ConfigurationError("--llm keeps one budget, in one process; leave out --jobs and --cluster")
        with open_executor(cluster, jobs) if is_spread else nullcontext() as executor:
            for progress, answer in replay_the_rest(Folder(folder), opened, options, deadline, executor):
                emit(f"{progress} {answer.id}: {answer.status} in {answer.seconds:g} s\n")


@app.command()
def metrics(
    folder: Set,
    proofs: Annotated[Path | None, Option(metavar="FILE", help="Which cases have been exploited.")] = None,
    margin: Annotated[
        float, Option(min=0.001, max=0.5, metavar="SHARE", help="The half-width of interval to plan for.")
    ] = 0.1,
    form: Listing = ListingFormat.TERMINAL,
) -> None:
    """Print the four metrics, and the headline."""
    files = Folder(folder)
    with explaining_failures():
        manifest = files.manifest()
        hook, hunter = (read_log(files.log_file(arm), manifest) for arm in (Arm.HOOK, Arm.HUNTER))
        if hook is None:
            raise ConfigurationError(f"{folder}: not replayed; first run: audit-bench valid replay {folder}")
        exploited = load_proofs(proofs, {one.case.id for one in manifest.positives}) if proofs else {}
        results = measure(manifest, hook, hunter, exploited, margin)
        show([results], form, view.write_results)
    raise Exit(ExitCode.INCOMPLETE if results.not_replayed else ExitCode.PASSED)
