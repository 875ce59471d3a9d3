"""The arguments that commands share. Like all that `--help` needs, this imports nothing heavy."""

from pathlib import Path
from typing import Annotated

from typer import Option

from contract.commanding import Group
from contract.ladder.arguments import Budget, ModelName, UsesLlm, llm_asked_for
from contract.reports.formats import ListingFormat
from contract.scan.options import LeftOutRole, Options

Jobs = Annotated[
    int | None, Option("--jobs", "-j", min=1, metavar="N", help="Worker processes. Default: one per core.")
]
Listing = Annotated[ListingFormat, Option("--format", help="How to print the result.")]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")]
OwnDomains = Annotated[
    list[Path] | None, Option("--domain", metavar="DIR", help="Also load the audit domain in this folder.")
]


def scan_options(
    only: Annotated[list[str] | None, Option(metavar="DETECTOR", help="Run only this detector.")] = None,
    skip: Annotated[list[str] | None, Option(metavar="DETECTOR", help="Go without this detector.")] = None,
    include: Annotated[
        list[LeftOutRole] | None,
        Option(metavar="ROLE", help="Also analyse test, vendored, generated or minified code."),
    ] = None,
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
    jobs: Jobs = None,
    no_cache: Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")] = False,
    asked: Annotated[
        list[str] | None,
        Option(
            "--with", metavar="DOMAIN[=SUBJECT]", help="Ask for a domain that runs on request, as in ui=dist."
        ),
    ] = None,
    own_domains: OwnDomains = None,
) -> Options:
    return Options(
        only=only or (),
        skip=skip or (),
        include=include or (),
        fail_on=fail_on,
        min_score=min_score,
        jobs=jobs,
        use_cache=not no_cache,
        own_domains=own_domains or (),
        requests=_requests(asked or []),
        llm=llm_asked_for(llm or dry_run, model, budget, use_cache=not no_cache),
        is_preview=dry_run,
    )


def _requests(arguments: list[str]) -> dict[str, list[str]]:
    requests: dict[str, list[str]] = {}
    for argument in dict.fromkeys(arguments):
        domain, sign, subject = argument.partition("=")
        requests.setdefault(domain, []).extend([subject] if sign else [])
    return requests


AllOptions = Annotated[Options, Group(scan_options)]
PlainOptions = Annotated[Options, Group(scan_options, "skip", "own_domains")]
HookOptions = Annotated[Options, Group(scan_options, "skip", "asked", "own_domains")]
ExcusingOptions = Annotated[Options, Group(scan_options, "skip", "llm", "model", "asked", "own_domains")]
ExplainingOptions = Annotated[Options, Group(scan_options, "include", "llm", "model", "asked", "own_domains")]
