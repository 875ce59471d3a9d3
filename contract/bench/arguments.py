"""The arguments that `audit-bench` and the domains' benchers share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from contract.arguments import Jobs, OwnDomains
from contract.bench.request import DEFAULT_TOLERANCE, Filters, Part, Request
from contract.commanding import Group
from contract.ladder.arguments import MIN_ROLLS, Budget, ModelName, UsesLlm

Corpus = Annotated[
    Path | None, Option("--corpus", metavar="DIR", help="Your own cells, in place of the domain's.")
]
Project = Annotated[
    Path | None,
    Option("--project", metavar="DIR", help="Apply this project's rules, configuration and ledger."),
]


def bench_request(
    domains: Annotated[
        list[str] | None, Argument(metavar="DOMAIN", help="Only these domains.", show_default=False)
    ] = None,
    detectors: Annotated[
        list[str] | None, Option("--detector", metavar="NAME", help="Only this detector, on its own cells.")
    ] = None,
    classes: Annotated[
        list[str] | None, Option("--class", metavar="ID", help="Only the cells of this class.")
    ] = None,
    languages: Annotated[
        list[str] | None, Option("--language", metavar="NAME", help="Only the cells in this language.")
    ] = None,
    cells: Annotated[list[str] | None, Option("--cell", metavar="ID", help="Only this cell.")] = None,
    part: Annotated[Part | None, Option(help="Only this part of the corpus.")] = None,
    corpus: Corpus = None,
    project: Project = None,
    llm: UsesLlm = False,
    model: ModelName = None,
    budget: Budget = None,
    rolls: Annotated[
        int, Option(min=MIN_ROLLS, metavar="K", help="How often bands 1 and 2 try each twin.")
    ] = MIN_ROLLS,
    jobs: Jobs = None,
    own_domains: OwnDomains = None,
    tolerance: Annotated[
        float, Option(min=0, max=1, metavar="SHARE", help="For --llm: how much worse than band 3 it may do.")
    ] = DEFAULT_TOLERANCE,
) -> Request:
    return Request(
        domains=domains or (),
        detectors=detectors or (),
        filters=Filters(classes=classes or (), languages=languages or (), cells=cells or (), part=part),
        corpus=corpus,
        project=project,
        own_domains=own_domains or (),
        llm=llm,
        model=model,
        budget=budget,
        rolls=rolls,
        tolerance=tolerance,
        jobs=jobs,
    )


_NARROWING = ("detectors", "classes", "languages", "cells", "part")
_COMMON = ("domains", "corpus", "project", "llm", "model", "budget", "rolls", "jobs", "own_domains")

WholeCorpus = Annotated[Request, Group(bench_request, *_COMMON)]
SomeCells = Annotated[Request, Group(bench_request, *_NARROWING, *_COMMON)]
JudgedCells = Annotated[Request, Group(bench_request)]
