"""What the commands of `audit-gate` do, apart from reading their arguments."""

import re
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from contract.changes.revisions import Change
from contract.console import collect_never, emit, to_json
from contract.discovery import discover
from contract.errors import ConfigurationError, ExitCode, installing_extra, suggest
from contract.finding import Finding
from contract.project import open_project
from contract.reports.catalogue import describe_rule, write_rule, write_rule_list
from contract.reports.findings import FindingWriter
from contract.reports.formats import Format, ListingFormat, ReportFile
from contract.reports.page import Page
from contract.reports.progress import show_progress
from contract.reports.rendering import render
from contract.scan.artifacts import keep_in_cache, write_artifacts
from contract.scan.context import prepare
from contract.scan.options import Options
from contract.scan.run import ScanResult, scan
from contract.selection.scope import find_scope

FINDING_ID = re.compile(r"[0-9a-f]{4,}")


def scan_and_report(
    paths: Sequence[Path],
    options: Options,
    change: Change | None,
    *,
    form: Format,
    output: Path | None,
    also: Sequence[ReportFile],
    artifacts: Path | None,
    everything: bool,
) -> ExitCode:
    """A report that goes to a file is accompanied by the terminal report."""
    collect_never()
    result = scan_with_progress(paths, options, change)
    if artifacts:
        write_artifacts(result, artifacts)
    elif options.use_cache:
        keep_in_cache(result)
    for file in (ReportFile(form, output), *also) if output else also:
        emit(render(result, file.form, Page(), everything=everything), file.path)
    printed = Format.TERMINAL if output else form
    emit(render(result, printed, Page.for_stream(sys.stdout), everything=everything))
    return result.report.verdict.exit_code


def preview_scan(
    paths: Sequence[Path],
    options: Options,
    change: Change | None,
    *,
    form: Format,
    output: Path | None,
    everything: bool,
) -> None:
    from contract.changes.sides import prepare_change
    from contract.ladder.preview import preview, write_preview

    assert options.llm
    if form not in (Format.TERMINAL, Format.JSON):
        raise ConfigurationError(f"--dry-run makes no report, so it has no {form} form; use terminal or json")
    with show_progress() as progress, ExitStack() as cleanup:
        if change:
            planned = preview(prepare_change(paths, change, options, progress, cleanup), options.llm)
        else:
            planned = preview(prepare(find_scope(paths), options, progress), options.llm)
    if form == Format.JSON:
        emit(to_json(planned.model_dump(mode="json")), output)
    else:
        page = Page() if output else Page.for_stream(sys.stdout)
        emit(str(write_preview(page, planned, everything=everything)), output)


def list_rules(path: Path, own_domains: Sequence[Path], form: ListingFormat) -> None:
    project = open_project(find_scope([path]).root, discover(*own_domains)).in_full
    if form == ListingFormat.JSON:
        emit(to_json([describe_rule(project, rule) for rule in project.rules.values()]))
    else:
        emit(str(write_rule_list(Page.for_stream(sys.stdout), project)))


def explain(name: str, path: Path, options: Options, form: ListingFormat) -> None:
    """A finding is looked up in a new scan, so that what is shown is true of the code as it stands."""
    project = open_project(find_scope([path]).root, discover(*options.own_domains)).in_full
    page = Page.for_stream(sys.stdout)
    if rule := project.rules.get(name):
        data = describe_rule(project, rule)
        write_rule(page, project, rule)
    elif FINDING_ID.fullmatch(name):
        result = scan_with_progress([path], options)
        finding = finding_named(name, result)
        data = finding.model_dump(mode="json")
        FindingWriter(page, result).group([finding], in_full=1)
    else:
        raise ConfigurationError(
            f'"{name}" is neither a rule nor a finding\'s id; {suggest(name, project.rules)}'
        )
    emit(to_json(data) if form == ListingFormat.JSON else str(page))


def show_schema(name: str, own_domains: Sequence[Path]) -> None:
    from contract.reports.schemas import json_schema

    emit(to_json(json_schema(name, discover(*own_domains))))


def serve_agent(path: Path, options: Options) -> None:
    from importlib.util import find_spec

    if not find_spec("mcp"):
        raise ConfigurationError(f"the MCP server is an extra; {installing_extra('mcp')}")
    from contract.agents.server import serve

    serve(path, options)


def scan_with_progress(paths: Sequence[Path], options: Options, change: Change | None = None) -> ScanResult:
    with show_progress() as progress:
        if change:
            from contract.changes.sides import scan_change

            return scan_change(paths, change, options, progress)
        return scan(find_scope(paths), options, progress)


def finding_named(name: str, result: ScanResult) -> Finding:
    """The one whose id starts with `name`, be it suppressed or not."""
    known = (*result.report.findings, *result.report.suppressed)
    findings = [finding for finding in known if FINDING_ID.fullmatch(name) and finding.id.startswith(name)]
    if not findings:
        raise ConfigurationError(f'no finding here has the id "{name}"; name the path that was scanned')
    if len(findings) > 1:
        raise ConfigurationError(f'{len(findings)} findings have an id that starts "{name}"; give all of it')
    return findings[0]
