"""What the commands of `audit-bench` do, apart from reading their arguments."""

import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

from pydantic import BaseModel

from contract.bench.conformance import check_suite
from contract.bench.suite import Request, open_suites
from contract.bench.views.conformance import write_conformance
from contract.console import emit, to_json
from contract.errors import ExitCode
from contract.reports.formats import ListingFormat
from contract.reports.page import Page

Result = TypeVar("Result", bound=BaseModel)


def conform(request: Request, form: ListingFormat) -> ExitCode:
    results = [check_suite(suite) for suite in open_suites(request)]
    emit(render(results, form, write_conformance, Page.for_stream(sys.stdout)))
    return ExitCode.BLOCKED if any(result.failures for result in results) else ExitCode.PASSED


def render(results: Sequence[Result], form: str, write: Callable[[Page, Result], None], page: Page) -> str:
    """The JSON is a list, with one result for each domain."""
    if form == ListingFormat.JSON:
        return to_json([result.model_dump(mode="json") for result in results])
    for result in results:
        write(page, result)
    return str(page)
