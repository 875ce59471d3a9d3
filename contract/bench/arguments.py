"""The arguments that `audit-bench` and the domains' benchers share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from contract.bench.corpus import Part
from contract.ladder.settings import MIN_ROLLS
from contract.reports.formats import ListingFormat

Domains = Annotated[
    list[str] | None, Argument(metavar="DOMAIN", help="Only these domains.", show_default=False)
]
Detectors = Annotated[
    list[str] | None, Option("--detector", metavar="NAME", help="Only this detector, on its own cells.")
]
Classes = Annotated[list[str] | None, Option("--class", metavar="ID", help="Only the cells of this class.")]
Languages = Annotated[
    list[str] | None, Option("--language", metavar="NAME", help="Only the cells in this language.")
]
Cells = Annotated[list[str] | None, Option("--cell", metavar="ID", help="Only this cell.")]
OnePart = Annotated[Part | None, Option("--part", help="Only this part of the corpus.")]
Corpus = Annotated[
    Path | None, Option("--corpus", metavar="DIR", help="Your own cells, in place of the domain's.")
]
Project = Annotated[
    Path | None,
    Option("--project", metavar="DIR", help="Apply this project's rules, configuration and ledger."),
]
OwnDomains = Annotated[
    list[Path] | None, Option("--domain", metavar="DIR", help="Also load the audit domain in this folder.")
]
Rolls = Annotated[
    int, Option("--rolls", min=MIN_ROLLS, metavar="K", help="How often bands 1 and 2 try each twin.")
]
Jobs = Annotated[
    int | None, Option("--jobs", "-j", min=1, metavar="N", help="Worker processes. Default: one per core.")
]
Listing = Annotated[ListingFormat, Option("--format", help="How to print the result.")]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")]
