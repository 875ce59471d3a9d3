"""`audit-gate hook`: tell who is calling, git or a coding agent, and answer in its way."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from contract.console import collect_never, complain, emit, explaining_failures
from contract.decoding import decode
from contract.errors import ConfigurationError, ExitCode
from contract.scan.options import Options

if TYPE_CHECKING:
    from contract.scan.run import ScanResult

# To an agent, exit 2 means "blocked", so a wrong call would keep it from ever stopping.
FAILED_WITHOUT_BLOCKING = 1


def run_hook(words: Sequence[str], path: Path, options: Options) -> int:
    if words and words[0] == "pre-push":
        with explaining_failures():
            return _before_push(words[1] if len(words) > 1 else "", path, options)
    collect_never()
    from contract.agents.events import read_event
    from contract.agents.hook import answer_event

    try:
        if words:
            raise ConfigurationError(f'unknown argument "{words[0]}"; see audit-gate hook --help')
        event = read_event(_stdin())
    except ConfigurationError as error:
        complain(str(error))
        return FAILED_WITHOUT_BLOCKING
    if reply := answer_event(event, options).as_reply_to(event):
        emit(json.dumps(reply) + "\n")
    return ExitCode.PASSED


def scan_push(remote: str, lines: str, path: Path, options: Options) -> Iterator[tuple[str, "ScanResult"]]:
    """The scan of each ref that adds something, from the `lines` that git gives a pre-push hook."""
    from contract.changes.pushes import changes_pushed
    from contract.commands import scan_with_progress
    from contract.git import Repository
    from contract.selection.scope import existing

    for ref, change in changes_pushed(Repository.holding(existing(path)), remote, lines):
        if change.since != change.until:
            yield ref, scan_with_progress([path], options, change)


def _before_push(remote: str, path: Path, options: Options) -> ExitCode:
    from contract.reports.page import Page, Style
    from contract.reports.terminal import write_report

    exit_codes = set()
    for ref, result in scan_push(remote, _stdin(), path, options):
        page = Page.for_stream(sys.stdout)
        page.line((f"audit-gate: {ref}", Style.STRONG))
        emit(str(write_report(page, result)))
        exit_codes.add(result.report.verdict.exit_code)
    return min(exit_codes - {ExitCode.PASSED}, default=ExitCode.PASSED)


def _stdin() -> str:
    return "" if sys.stdin.isatty() else decode(sys.stdin.buffer.read())
