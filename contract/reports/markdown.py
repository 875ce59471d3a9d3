"""The report as Markdown, for a pull request or a job's summary."""

from collections.abc import Iterable, Iterator, Sequence

from contract.finding import SEVERITY_NAMES, Finding, Place
from contract.reports.account import MAX_LISTED, account_rows, gap_rows
from contract.reports.changes import NEWLY_EXCUSED
from contract.reports.excerpts import quote
from contract.reports.grouping import group_findings, shown_in_full
from contract.reports.inert import code, code_block, prose
from contract.reports.remarks import evidence, remarks
from contract.scan.run import ScanResult
from contract.wording import count, shorten

# Together they stay under the 65,536 characters of a comment on GitHub.
ROOM_FOR_FINDINGS = 30_000
ROOM_FOR_NEW_SUPPRESSIONS = 10_000
ROOM_FOR_EACH_LABEL = 1_200
QUOTE_WIDTH = 110


def to_markdown(result: ScanResult, *, everything: bool = False) -> str:
    report, limit = result.report, None if everything else MAX_LISTED
    groups = group_findings(report.findings)
    in_full = [group for group in groups if everything or shown_in_full(group)]
    folded = [group for group in groups if not (everything or shown_in_full(group))]
    sections = (_group(result, group, limit) for group in in_full)
    blocks = [
        f"## audit-gate: {report.verdict.status}",
        f"**{prose(report.verdict.summary)}**",
        _rows(gap_rows(report.manifest, limit), limit),
        *(sections if everything else _fitting(sections, ROOM_FOR_FINDINGS, "rule")),
        *(_folded(folded) if folded else ()),
        "### About this scan",
        _rows(account_rows(report, limit), limit),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def describe_occurrence(finding: Finding) -> Iterator[str]:
    """The paragraphs that tell one finding from others of its rule."""
    steps = enumerate(finding.trace, 1)
    if trace := [f"{number}. {_where(step.place)}: {prose(step.note)}" for number, step in steps]:
        yield "\n".join(trace)
    yield from (f"**Note:** {prose(remark)}" for remark in remarks(finding))
    yield f"*{evidence(finding)}*"


def _group(result: ScanResult, findings: Sequence[Finding], limit: int | None) -> str:
    first = findings[0]
    shown = shown_in_full(findings) if limit else len(findings)
    facts = [code(first.rule), prose(first.weakness), count(len(findings), "place")]
    blocks = [
        f"### {SEVERITY_NAMES[first.severity].capitalize()}: {prose(first.title)}",
        " · ".join(["**Blocks**" if first.blocking else "Does not block", *facts]),
    ]
    for finding in findings[:shown]:
        symbol = f" in {code(finding.symbol)}" if finding.symbol else ""
        message = f": {prose(finding.message)}" if finding.message != finding.title else ""
        blocks += [f"At {_where(finding.place)}{symbol}{message}", _excerpt(result, finding.place)]
        blocks += describe_occurrence(finding)
    if others := [_where(finding.place) for finding in findings[shown:]]:
        blocks.append(f"Also at {', '.join(shorten(others, limit))}")
    blocks += [f"**Why:** {prose(first.why)}", f"**Fix:** {prose(first.fix)}"]
    return "\n\n".join(filter(None, blocks))


def _excerpt(result: ScanResult, place: Place) -> str:
    digits = len(str(place.end_line))
    quoted = quote(result.source, place, QUOTE_WIDTH)
    lines = [f"{line.number:>{digits}} | {line.before}{line.marked}{line.after}" for line in quoted]
    return code_block(lines) if lines else ""


def _folded(groups: Sequence[Sequence[Finding]]) -> Iterator[str]:
    items = (
        f"- **{SEVERITY_NAMES[first.severity].capitalize()}:** {prose(first.title)}, at {_where(first.place)}"
        + (f" and {count(len(others), 'other place')}" if others else "")
        for first, *others in groups
    )
    yield f"<details><summary>{count(sum(map(len, groups)), 'lesser finding')}</summary>"
    yield "\n".join(_fitting(items, ROOM_FOR_FINDINGS // 10, "rule"))
    yield "</details>"


def _rows(rows: Iterable[tuple[str, str]], limit: int | None) -> str:
    by_label: dict[str, list[str]] = {}
    for label, text in rows:
        by_label.setdefault(label, []).append(f"- **{label}:** {prose(text)}")
    lines: list[str] = []
    for label, items in by_label.items():
        room = ROOM_FOR_NEW_SUPPRESSIONS if label == NEWLY_EXCUSED else ROOM_FOR_EACH_LABEL
        lines += _fitting(items, room, "line") if limit else items
    return "\n".join(lines)


def _fitting(blocks: Iterable[str], room: int, noun: str) -> Iterator[str]:
    left_out = 0
    for block in blocks:
        if len(block) <= room:
            room -= len(block)
            yield block
        else:
            left_out += 1
    if left_out:
        yield f"- **No room for {count(left_out, f'more {noun}')};** `--all` shows everything."


def _where(place: Place) -> str:
    return code(f"{place.path}:{place.line}")
