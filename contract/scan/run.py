"""Scan in this process. Domains and their rules are loaded once, however many scans follow."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from contract.datafiles import DataModel
from contract.finding import Finding
from contract.git import top_level
from contract.ladder.records import Trajectories
from contract.project import Project
from contract.scan import pipeline
from contract.scan.context import Scan, prepare
from contract.scan.detection import Run, secret_places
from contract.scan.manifest import Manifest
from contract.scan.masking import Mask
from contract.scan.options import Options
from contract.scan.stack import with_room
from contract.scan.stages import run_stages
from contract.scan.verdict import Verdict
from contract.selection.scope import Scope
from contract.target import Progress, no_progress


class Report(DataModel):
    """The result of a scan. The same input gives the same bytes."""

    version: Literal[1] = 1
    verdict: Verdict
    findings: tuple[Finding, ...] = Field(description="Worst first.")
    suppressed: tuple[Finding, ...] = Field(default=(), description="Each with its excuse.")
    manifest: Manifest


@dataclass(frozen=True)
class ScanResult:
    report: Report
    shadowed: Sequence[Finding]
    """Made by rules in shadow. Like those below their rule's floors, they are not rated."""
    below_floor: Sequence[Finding]
    candidates: Sequence[Finding]
    """Every finding, before any was withheld, merged or rated."""
    scan: Scan
    runs: Sequence[Run]
    source: Mask
    """The only way that a report may quote the source."""
    trajectories: Trajectories

    @property
    def project(self) -> Project:
        return self.scan.project

    @cached_property
    def prefix(self) -> str:
        """What leads from the top of the repository, where code hosts start a path, to the project."""
        root = self.project.root
        return "".join(f"{part}/" for part in root.relative_to(top_level(root) or root).parts)


def scan(
    scope: Scope, options: Options, progress: Progress = no_progress, project: Project | None = None
) -> ScanResult:
    """A `project` governs the scan in place of the one at the scope's root."""
    return carry_out(prepare(scope, options, progress, project))


def carry_out(context: Scan) -> ScanResult:
    events: list[dict[str, Any]] = []
    slots = with_room(lambda: run_stages(pipeline.STAGES, context, events))
    llm = slots[pipeline.LLM]
    own = {"scan": [{"run_id": llm.scan_id, **event} for event in events]} if llm else {}
    report = Report(
        verdict=slots[pipeline.VERDICT],
        findings=slots[pipeline.FINDINGS],
        suppressed=slots[pipeline.SUPPRESSED],
        manifest=slots[pipeline.MANIFEST],
    )
    source = Mask(context.target, secret_places(slots[pipeline.RUNS], context.project.rules))
    return ScanResult(
        report,
        slots[pipeline.SHADOWED],
        slots[pipeline.BELOW_FLOOR],
        slots[pipeline.CANDIDATES],
        context,
        slots[pipeline.RUNS],
        source,
        own | slots[pipeline.TRAJECTORIES],
    )


def scan_folder(folder: Path, options: Options | None = None) -> ScanResult:
    """Scan a folder as a project of its own. By default nothing is cached or written."""
    return scan(Scope(folder.resolve()), options or Options())
