"""What an agent may ask about one folder. The docstrings of the tools are written for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from contract.changes.revisions import change_asked_for
from contract.changes.sides import scan_change
from contract.commands import finding_named
from contract.configuration import resolve_inside
from contract.discovery import discover
from contract.errors import ConfigurationError
from contract.finding import Finding
from contract.project import open_project
from contract.reports.brief import caveats
from contract.reports.catalogue import describe_rule
from contract.scan.context import Scan, prepare
from contract.scan.options import Options
from contract.scan.run import carry_out
from contract.selection.scope import existing, find_scope
from contract.target import no_progress

_IN_BRIEF = {"id", "rule", "message", "fix", "severity", "blocking", "reachability", "change"}


@dataclass(frozen=True)
class Workspace:
    folder: Path
    options: Options

    @classmethod
    def on(cls, path: Path, options: Options) -> "Workspace":
        folder = existing(path)
        if not folder.is_dir():
            raise ConfigurationError(f"{path}: not a folder; name the project's")
        return cls(folder, replace(options, memory={}, ceiling=folder))

    def prepare(self, paths: Sequence[str] | None) -> Scan:
        """For a domain's own tools too."""
        return prepare(find_scope(self._inside(paths), ceiling=self.folder), self.options, no_progress)

    def scan(
        self, paths: list[str] | None = None, since: str | None = None, staged: bool = False, limit: int = 20
    ) -> dict[str, Any]:
        """Find flaws, worst first. The whole project is analysed; `paths` narrows what is reported.

        With `since` (a git revision, such as HEAD) or `staged`, only what the change introduces is reported.
        """
        if change := change_asked_for(since, staged=staged, allow_new_suppressions=False):
            change = replace(change, counts_new_suppressions=False)
            report = scan_change(self._inside(paths), change, self.options).report
        else:
            report = carry_out(self.prepare(paths)).report
        shown = report.findings[: max(limit, 0)]
        return {
            "verdict": report.verdict.model_dump(mode="json"),
            "findings": [_in_brief(finding) for finding in shown],
            "not_shown": len(report.findings) - len(shown),
            "caveats": list(caveats(report)),
        }

    def explain(self, name: str) -> dict[str, Any]:
        """Show a rule, or the finding with this id: why it matters, each step from the input, and the fix."""
        project = open_project(self.folder, discover(*self.options.own_domains)).in_full
        if rule := project.rules.get(name):
            return describe_rule(project, rule)
        return finding_named(name, carry_out(self.prepare(None))).model_dump(mode="json")

    def coverage(self, paths: list[str] | None = None) -> dict[str, Any]:
        """Tell which files and detectors a scan covers, and the classes of flaw that it cannot rule out."""
        manifest = carry_out(self.prepare(paths)).report.manifest
        return manifest.model_dump(mode="json", include={"coverage", "detectors", "blind_spots"})

    def _inside(self, paths: Sequence[str] | None) -> list[Path]:
        inside = []
        for path in paths or ["."]:
            resolved = None if "\0" in path else resolve_inside(self.folder, Path(path))
            if resolved is None:
                raise ConfigurationError(f"{path}: outside the folder that this server was started on")
            inside.append(resolved)
        return inside


def _in_brief(finding: Finding) -> dict[str, Any]:
    steps = dict.fromkeys(f"{step.place.path}:{step.place.line}" for step in finding.trace)
    return {
        "place": f"{finding.place.path}:{finding.place.line}",
        **finding.model_dump(mode="json", include=_IN_BRIEF, exclude_none=True),
        "trace": list(steps),
    }
