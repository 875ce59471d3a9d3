"""Draft a plan from a scan, with one task for each root cause."""

import posixpath
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

from contract.code.program import Program, load_program
from contract.finding import Finding, Place
from contract.linking import linked_groups
from contract.remedy.plan import Checkpoint, Feature, Flaw, Plan, Task, gone_command
from contract.remedy.pointers import MAX_EXCERPT_CHARACTERS, Pointer, freshness_hash
from contract.remedy.scopes import within
from contract.remedy.settings import FixSettings
from contract.scan.full_mask import full_mask
from contract.scan.masking import Mask
from contract.scan.run import ScanResult

MAX_POINTERS = 8
MAX_LINES_QUOTED = 6

_LOCKFILES = {
    "package.json": ("package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock"),
    "pyproject.toml": ("uv.lock", "poetry.lock", "pdm.lock", "pylock.toml"),
    "Pipfile": ("Pipfile.lock",),
    "requirements.in": ("requirements.txt",),
    "Cargo.toml": ("Cargo.lock",),
    "go.sum": ("go.mod",),
}
_FILE_OF_SECRETS = re.compile(r"^\.env\b|^id_[a-z0-9]+$|\.(?:env|pem|key)$")
_HEADING = "A plan for audit-gate fix run. Edit it freely; audit-gate schema plan lists its keys."


def draft(result: ScanResult, findings: Sequence[Finding], settings: FixSettings) -> Plan:
    program = load_program(result.scan.target, lambda language, text: False)
    mask, _ = full_mask(result.scan, result.runs)
    groups = linked_groups(findings, _causes)
    return Plan(
        version=1,
        checkpoints=tuple(
            Checkpoint(id=f"checkpoint-{_slug(name)}", run=name) for name in settings.checkpoints
        ),
        features=tuple(Feature(behaviour=name, run=name) for name in settings.verifications),
        tasks=tuple(_task(group, result, mask, program, settings) for group in groups),
    )


def _causes(finding: Finding) -> list[Hashable]:
    """Findings of one class have one cause if they lie in one function, or their flows share a step."""
    places = ((finding.place.path, finding.symbol), *(step.place for step in finding.trace))
    return [(finding.domain, finding.class_, place) for place in places]


def _task(
    group: list[Finding], result: ScanResult, mask: Mask, program: Program, settings: FixSettings
) -> Task:
    first = group[0]
    steps = Counter(place for finding in group for place in {step.place for step in finding.trace})
    files = result.scan.target.files
    # A step that flows share is where one fix mends all.
    causes = {place.path for place, flows in steps.items() if flows > 1}
    writes = {finding.place.path for finding in group} | causes
    partners = {partner for path in writes for partner in _changes_with(path) if partner in files}
    writes |= partners
    callees = {module for path in writes if path in program.outlines for module in program.imported_by(path)}
    reads = ({place.path for place in steps} | {path for path in callees if path in files}) - writes
    flaws = tuple(Flaw(id=finding.id, rule=finding.rule, path=finding.place.path) for finding in group)
    resources = [name for name, scope in settings.resources.items() if within(writes | reads, scope)]
    advice = dict.fromkeys(f"{finding.why}\n{finding.fix}" for finding in group)
    particulars = dict.fromkeys(finding.message for finding in group if finding.message != finding.title)
    return Task(
        id=f"{_slug(first.rule)}-{first.id[:8]}",
        outcome="\n\n".join(
            [f"Fix {first.rule} in {first.symbol or first.place.path}", *particulars, *advice]
        ),
        writes=tuple(sorted(writes)),
        reads=tuple(sorted(reads)),
        resources=(*resources, *(["packages"] if partners else [])),
        findings=flaws,
        may_delete=all(_is_stray_secret(finding, result) for finding in group),
        red_green=gone_command(flaws),
        checkpoints=tuple(f"checkpoint-{_slug(name)}" for name in settings.checkpoints),
        behaviours=tuple(settings.verifications),
        context=tuple(_pointers(group, result, mask)),
    )


def _is_stray_secret(finding: Finding, result: ScanResult) -> bool:
    """A key file or a .env should never have been committed, so deleting it is the fix."""
    name = posixpath.basename(finding.place.path)
    return result.project.rules[finding.rule].masks and bool(_FILE_OF_SECRETS.search(name))


def _changes_with(path: str) -> list[str]:
    """A package manager writes a lockfile and its manifest together."""
    folder, name = posixpath.split(path)
    partners = (partner for partner, locks in _LOCKFILES.items() if name in locks)
    return [posixpath.join(folder, partner) for partner in partners]


def _pointers(group: list[Finding], result: ScanResult, mask: Mask) -> Iterator[Pointer]:
    notes = [(finding.place, finding.message) for finding in group]
    notes += [(step.place, step.note) for finding in group for step in finding.trace]
    by_line: dict[tuple[str, int], tuple[Place, str]] = {}
    for place, note in notes:
        by_line.setdefault((place.path, place.line), (place, note))
    for place, note in list(by_line.values())[:MAX_POINTERS]:
        source = result.scan.target.text(place.path).removesuffix("\n").split("\n")
        last = min(place.end_line, place.line + MAX_LINES_QUOTED - 1, len(source))
        lines = source[place.line - 1 : last]
        shown = [mask.line(place.path, number) for number in range(place.line, last + 1)]
        excerpt = "\n".join(lines)
        # Not even the hash of a line that holds a secret may be committed.
        if shown != lines or len(excerpt) > MAX_EXCERPT_CHARACTERS:
            excerpt = ""
        yield Pointer(
            path=place.path,
            lines=(place.line, last) if lines else None,
            note=note[:MAX_EXCERPT_CHARACTERS],
            excerpt=excerpt,
            hash=excerpt and freshness_hash(excerpt),
        )


def _slug(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]+", "-", name)[:80]


def to_toml(plan: Plan) -> str:
    """Each task's kernel is spelt out even where it is empty, so that a reader sees what may be set."""
    data: dict[str, Any] = plan.model_dump(mode="json", exclude_defaults=True)
    kernel = {"status", "needs", "reads", "resources", "acceptance", "checkpoints"}
    tasks = []
    for task, written in zip(plan.tasks, data["tasks"], strict=True):
        table = task.model_dump(mode="json", include={*written, *kernel} - {"context"})
        if "\n" in task.outcome:
            table["outcome"] = tomlkit.string(task.outcome, multiline=True)
        table["findings"] = tomlkit.array().multiline(True)
        table["findings"].extend(map(_inline, written["findings"]))
        tasks.append(table | {"context": written.get("context", [])})
    return f"# {_HEADING}\n" + tomlkit.dumps({"version": 1, "title": plan.title} | data | {"tasks": tasks})


def _inline(entries: dict[str, str]) -> InlineTable:
    table = tomlkit.inline_table()
    table.update(entries)
    return table
